<script lang="ts">
  import { t } from '../state/i18n.svelte.ts';
  import Glyph from '../ui/Glyph.svelte';
  import type { GlyphName } from '../ui/glyphs.ts';

  const { badge }: { badge: string } = $props();

  const names: Record<GlyphName, string> = $derived({
    user: t('Your message'),
    reply: t('Reply'),
    step: t('Tool call'),
    anchor: t('Anchor'),
    plan: t('Planning starts'),
    draft: t('Draft'),
    question: t('Awaiting input'),
    commit: t('Commit'),
    compaction: t('Compaction'),
    deletion: t('Deletion'),
    trim: t('Trim'),
    branchSummary: t('Branch summary'),
    label: t('Label'),
    setting: t('Model change'),
    error: t('Error'),
  });
  const lines = $derived([
    ['read', t('Branch being read')],
    ['planning', t('Planning branch')],
    ['plain', t('Other branches')],
  ]);
  const spans = $derived({
    block: t('Block'),
    trim: t('Trimmed'),
    deletion: t('Deletion'),
    compacted: t('Compacted'),
    draft: t('In the draft'),
    anchor: t('Up to an anchor'),
  });
</script>

<ul>
  {#each Object.entries(names) as [name, title] (name)}<li><Glyph name={name as GlyphName} />{title}</li>{/each}
</ul>
<ul>
  {#each lines as [kind, title] (kind)}
    <li><svg width="18" height="14" aria-hidden="true"><path class="lane {kind}" d="M0 7H18" /></svg>{title}</li>
  {/each}
  <li><span class="ring"></span>{t('Selected')}</li>
  <li><span class="chip resume">{badge}</span>{t('Pi resumes here')}</li>
</ul>
<ul>
  {#each Object.entries(spans) as [span, title] (span)}<li><span class="rail opens {span}"></span>{title}</li>{/each}
</ul>
<p class="caption">
  {t(
    'On the map, length is work, a bar is the size of the context, and a wedge is a cache miss. Drag along the turns to draft them.',
  )}
</p>

<style>
  ul {
    display: grid;
    grid-template-columns: 160px 150px;
    gap: 7px 0;
    margin: 0 8px;
    padding: 10px 0;
    border-bottom: 1px solid var(--line);
  }
  li {
    display: grid;
    grid-template-columns: 24px auto;
    align-items: center;
    justify-content: start;
    gap: 6px;
  }
  li > :global(*) {
    justify-self: center;
  }
  .rail {
    height: 18px;
  }
  .ring {
    width: 14px;
    height: 14px;
    border: 1.5px solid var(--accent);
    border-radius: 50%;
    background: var(--accent-wash);
  }
  p {
    max-width: 326px;
    padding: 8px 8px 4px;
  }
</style>
