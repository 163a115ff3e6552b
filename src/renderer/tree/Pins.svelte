<!-- Keeps the Agent's question and where Pi resumes on screen while their rows are not. -->
<script lang="ts">
  import { PROFILES } from '../../core/agents/agents.ts';
  import { t } from '../state/i18n.svelte.ts';
  import Glyph from '../ui/Glyph.svelte';
  import type { TreeState } from './tree-state.svelte.ts';

  const { tree, sight, onpick }: { tree: TreeState; sight: { first: number; last: number }; onpick: () => void } =
    $props();
  const { session, story, outline, resumeRow } = $derived(tree);
  const isAway = (row: number): boolean => row < sight.first || row > sight.last;

  const questions = $derived(
    story.pendingNodes.filter(({ glyph }, at) => {
      const node = session.skeleton.count + at;
      return glyph === 'question' && (isAway(outline.rowOf[node]) || outline.node[outline.rowOf[node]] !== node);
    }),
  );

  function goToTip(): void {
    if (resumeRow < 0) tree.zoomTo(tree.level);
    session.select(session.tip);
    onpick();
  }
</script>

<div class="pins row">
  {#each questions as { text, open }, at (at)}
    <button class="button small tone-draft question" onclick={open}>
      <Glyph name="question" size={12} /><span class="clip">{t('The Agent asks: {question}', { question: text })}</span>
    </button>
  {/each}
  {#if isAway(resumeRow)}
    <button class="button small" title={t('Go to where Pi resumes')} onclick={goToTip}>
      <span class="chip resume">{PROFILES[session.agent].badge}</span>
      {resumeRow < 0
        ? t('resumes outside these rows')
        : resumeRow < sight.first
          ? t('resumes above ↑')
          : t('resumes below ↓')}
    </button>
  {/if}
</div>

<style>
  .pins {
    position: absolute;
    inset: auto 20px 10px;
    justify-content: center;
    pointer-events: none;
  }
  .button {
    height: 28px;
    border: 0;
    border-radius: 14px;
    box-shadow: var(--shadow);
    pointer-events: auto;
  }
  .question {
    flex: 0 1 auto;
    min-width: 0;
    background-color: var(--wash);
    color: var(--tone);
  }
</style>
