<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { KeepRule } from '../../core/suggest/keep-rules.ts';
  import { backend } from '../state/backend.ts';
  import { t } from '../state/i18n.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import { Submission } from '../state/submission.svelte.ts';
  import { explain } from '../state/toasts.svelte.ts';
  import IconButton from '../ui/IconButton.svelte';
  import Segments from '../ui/Segments.svelte';

  const EXAMPLES: Record<KeepRule['by'], string> = { path: 'docs/*.md', tool: 'jira_*', text: 'DECISION:' };
  const titles: Record<KeepRule['by'], string> = $derived({ path: t('Path'), tool: t('Tool'), text: t('Text') });

  let by: KeepRule['by'] = $state('path');
  let pattern = $state('');
  const submission = new Submission();
  const stored = new Query(() => backend.keepRules({}));
  const rules = $derived(stored.value ?? []);
  const failure = $derived(submission.failure || (stored.error ? explain(stored.error) : ''));

  async function save(changed: KeepRule[]): Promise<void> {
    await submission.run(
      () => backend.saveKeepRules({ rules: changed }),
      () => stored.askAgain(),
    );
  }

  async function add(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const added = { by, pattern: pattern.trim() };
    await save([...rules.filter((rule) => rule.by !== added.by || rule.pattern !== added.pattern), added]);
    if (!submission.failure) pattern = '';
  }
</script>

<div class="rules spaced column" role="group" aria-label={t('Keep rules')}>
  <div>
    <div>{t('Keep rules')}</div>
    <div class="caption">
      {t('No suggestion takes the calls on such a path or of such a tool, or a line with such a text.')}
    </div>
  </div>
  {#each rules as rule (rule)}
    <div class="row">
      <span class="chip">{titles[rule.by]}</span>
      <span class="mono clip grow">{rule.pattern}</span>
      <IconButton
        small
        icon={X}
        label={t('Remove the rule {pattern}', { pattern: rule.pattern })}
        onclick={() => save(rules.filter((other) => other !== rule))}
      />
    </div>
  {/each}
  <form class="row" onsubmit={add}>
    <Segments options={Object.entries(titles)} bind:value={by} />
    <input class="field grow" aria-label={t('What to keep')} placeholder={EXAMPLES[by]} bind:value={pattern} />
    <button class="button" disabled={!pattern.trim() || !stored.value || submission.busy}>{t('Add')}</button>
  </form>
  {#if failure}<p class="notice tone-danger" role="alert">{failure}</p>{/if}
</div>

<style>
  .rules {
    padding: 10px 0 12px;
    border-top: 1px solid var(--line);
  }
</style>
