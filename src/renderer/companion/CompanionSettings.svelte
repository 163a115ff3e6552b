<script lang="ts">
  import type { Snippet } from 'svelte';
  import { backend } from '../state/backend.ts';
  import { t } from '../state/i18n.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import { Submission } from '../state/submission.svelte.ts';

  /** `setting` draws a row of the settings dialog. */
  const { setting, hasPi }: { setting: Snippet<[string, string, Snippet<[string]>]>; hasPi: boolean } = $props();

  const submission = new Submission();
  const status = new Query(() => backend.companionStatus({}));
  const { installed, autoCompact } = $derived(status.value ?? { installed: false, autoCompact: false });
  const change = (call: () => Promise<void>): Promise<void> => submission.run(call, () => status.askAgain());

  const hint = $derived(
    installed
      ? t('Installed. A Pi that was already running needs /reload.')
      : t('Lets a running Pi take your changes at once, and adds /coppice and recall.'),
  );
</script>

{#snippet install()}
  <button
    class="button"
    disabled={!hasPi || !status.value || submission.busy}
    onclick={() => change(() => backend.installCompanion({ installed: !installed }))}
  >
    {installed ? t('Remove from Pi') : t('Install in Pi')}
  </button>
{/snippet}
{#snippet automatic(label: string)}
  <div class="segments" role="group" aria-label={label}>
    {#each [false, true] as on (on)}
      <button aria-pressed={autoCompact === on} onclick={() => change(() => backend.setAutoCompact({ on }))}>
        {on ? t('Verbatim') : t('Summary')}
      </button>
    {/each}
  </div>
{/snippet}

{@render setting(t('Pi extension'), hint, install)}
{#if submission.failure}<p class="notice tone-danger" role="alert">{submission.failure}</p>{/if}
{#if installed}
  {@render setting(
    t('When Pi’s context is full'),
    t('Verbatim cuts the least useful output, and leaves the rest word for word.'),
    automatic,
  )}
{/if}
