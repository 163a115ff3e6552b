<!-- The turns in which one session read or changed a file: each prompt, and under it the diffs. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { FileUse } from '../../core/contract/library.ts';
  import { sumOf } from '../../core/figures.ts';
  import type { FileTurn } from '../../core/library/file-turns.ts';
  import EditDiff from '../changes/EditDiff.svelte';
  import { backend } from '../state/backend.ts';
  import { plural, t } from '../state/i18n.svelte.ts';
  import { OpenSession } from '../state/open-session.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import Reader from '../transcript/Reader.svelte';
  import { Reading } from '../transcript/reading.svelte.ts';
  import VirtualRows from '../transcript/VirtualRows.svelte';
  import Empty from '../ui/Empty.svelte';
  import { formatMoment } from '../ui/format.ts';
  import LineCounts from '../ui/LineCounts.svelte';
  import { finder } from './finder.svelte.ts';

  const { use }: { use: FileUse } = $props();
  const { session: handle, name } = untrack(() => use);
  const touches = $derived(use.edits + use.reads);

  const answer = new Query(async () => {
    void touches;
    const session = new OpenSession(handle, await backend.shape({ session: handle, once: true }));
    return { session, turns: await backend.fileTurns({ view: session.view, name }) };
  });
  const reading = new Reading(() => answer.value?.session as OpenSession);
  const rows = $derived(
    (answer.value?.turns ?? []).flatMap((turn) => [
      { turn, edit: undefined },
      ...turn.edits.map((edit) => ({ turn, edit })),
    ]),
  );

  function open({ edits, reply }: FileTurn): Promise<void> {
    return finder.goTo(handle, reading.session.skeleton.ids.of(edits[0]?.reply ?? reply));
  }

  export function openFirst(): void {
    const turn = answer.value?.turns.find(({ edits }) => edits.length > 0) ?? answer.value?.turns.at(0);
    if (turn) void open(turn);
  }
</script>

<div class="column">
  {#if answer.error}
    <Empty title={t('This file cannot be opened')} error={answer.error} />
  {:else if answer.value}
    <Reader {reading}>
      <VirtualRows count={rows.length} label={t('Turns')} keyOf={(row) => row}>
        {#snippet children(row)}
          {const { turn, edit } = $derived(rows[row])}
          {#if edit}
            <div class="edit"><EditDiff {edit} path={name} /></div>
          {:else}
            <div class={['turn', { later: row > 0 }]}>
              <button class="pickable" title={t('Read in the transcript')} onclick={() => open(turn)}>
                <span class={['medium clamp', { faint: turn.edits.length === 0 }]}>{turn.words || t('No prompt')}</span>
                <span class="row caption figure">
                  {formatMoment(reading.session.skeleton.time[turn.reply])}
                  {#if turn.reads > 0}<span>{plural(turn.reads, '{count} read', '{count} reads')}</span>{/if}
                  {#if turn.edits.length > 0}
                    <span>{plural(turn.edits.length, '{count} edit', '{count} edits')}</span>
                    <LineCounts
                      added={sumOf(turn.edits, (one) => one.added)}
                      removed={sumOf(turn.edits, (one) => one.removed)}
                    />
                  {/if}
                  {#if turn.isLeft}<span class="chip">{t('On a branch that was left')}</span>{/if}
                </span>
              </button>
            </div>
          {/if}
        {/snippet}
      </VirtualRows>
    </Reader>
  {:else}
    <Empty busy title={t('Reading the session…')} />
  {/if}
</div>

<style>
  .turn {
    padding: 0 8px 2px;
  }
  .later {
    margin-top: 8px;
    padding-top: 8px;
    border-top: 1px solid var(--line);
  }
  button {
    width: 100%;
    padding: 4px 8px;
  }
  .edit {
    padding: 4px 16px;
  }
</style>
