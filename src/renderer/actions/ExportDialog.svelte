<!-- Shows what an export would mask, and makes it. -->
<script lang="ts">
  import { Debounced } from 'runed';
  import { untrack } from 'svelte';
  import type { ExportFormat, Sharing } from '../../core/contract/export.ts';
  import { backend } from '../state/backend.ts';
  import { t } from '../state/i18n.svelte.ts';
  import type { OpenSession } from '../state/open-session.svelte.ts';
  import { explain } from '../state/toasts.svelte.ts';
  import Dialog from '../ui/Dialog.svelte';
  import Segments from '../ui/Segments.svelte';
  import { exportBranch } from './actions.svelte.ts';

  const { session, first, onclose }: { session: OpenSession; first: ExportFormat; onclose: () => void } = $props();

  const TYPING_MS = 300;
  const FORMATS: [ExportFormat, string][] = [
    ['html', 'HTML'],
    ['md', 'Markdown'],
    ['jsonl', 'JSONL'],
  ];

  const leafId = untrack(() => session.skeleton.ids.of(session.leaf));
  let format = $state(untrack(() => first));
  let typed = $state('');
  let choices = $state({ raw: false, shortensHome: false, conversationOnly: false });
  const sharingWith = (words: string): Sharing => ({ ...choices, words: words.split(/[,，]/) });

  const settled = new Debounced(() => typed, TYPING_MS);
  const preview = $derived(
    backend.previewMaskings({ view: untrack(() => session.view), leafId, sharing: sharingWith(settled.current) }),
  );

  function nameOf(kind: string): string {
    const names = {
      password: t('Password'),
      token: t('Key or token'),
      privatekey: t('Private key'),
      word: t('Your word'),
      home: t('Home folder'),
    };
    return new Map(Object.entries(names)).get(kind) ?? t('Key: {vendor}', { vendor: kind });
  }

  async function submit(event: Event): Promise<void> {
    event.preventDefault();
    const exporting = exportBranch({ view: session.view, leafId, format, sharing: sharingWith(typed) });
    onclose();
    await exporting;
  }
</script>

<Dialog title={t('Export this branch')} width="560px" {onclose}>
  <form id="export" class="spaced column" onsubmit={submit}>
    <div class="row">
      <Segments label={t('Format')} options={FORMATS} bind:value={format} />
      <span class="caption">
        {format === 'jsonl' ? t('A session that Pi resumes.') : t('A document that runs and fetches nothing.')}
      </span>
    </div>
    <section class="framed" aria-label={t('What is masked')}>
      {#if choices.raw}
        <p class="notice tone-danger">{t('Nothing is masked. Keys and passwords are exported as they stand.')}</p>
      {:else}
        {#await preview}
          <p class="faint" aria-busy="true">{t('Looking for secrets…')}</p>
        {:then maskings}
          {#each maskings as { kind, sample, count }, at (at)}
            <p class="row">
              <span class="kind soft clip">{nameOf(kind)}</span>
              <code class="grow clip">{sample}</code>
              <span class="figure faint">×{count}</span>
            </p>
          {:else}
            <p class="faint">{t('No key or password was found. Images are not searched.')}</p>
          {/each}
        {:catch error}
          <p class="notice tone-danger" role="alert">{explain(error)}</p>
        {/await}
      {/if}
    </section>
    <!-- svelte-ignore a11y_autofocus -->
    <input
      class="field"
      autofocus
      aria-label={t('More words to mask')}
      placeholder={t('More words to mask, with commas between them')}
      maxlength="1000"
      disabled={choices.raw}
      bind:value={typed}
    />
    <label class="row">
      <input type="checkbox" disabled={choices.raw} bind:checked={choices.shortensHome} />
      {t('Shorten the home folder to ~')}
    </label>
    <label class="row">
      <input type="checkbox" bind:checked={choices.conversationOnly} />
      {t('Only the conversation, without tools and thinking')}
    </label>
    <label class="row">
      <input type="checkbox" bind:checked={choices.raw} />{t('Exact text, with nothing masked')}
    </label>
  </form>
  {#snippet footer()}
    <button class="button" onclick={onclose}>{t('Cancel')}</button>
    <button class="button primary" form="export">{t('Export')}</button>
  {/snippet}
</Dialog>

<style>
  section {
    height: 172px;
    padding: 8px 10px;
    overflow: auto;
    background: var(--surface-sunken);
    line-height: 22px;
  }
  .kind {
    flex: 0 0 120px;
  }
</style>
