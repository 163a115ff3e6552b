<!-- A context as a virtual list: what the model gets, with stubs for what it does not. -->
<script lang="ts">
  import type { ViewRow } from '../../core/context/model-view.ts';
  import { textOf } from '../../core/session/message.ts';
  import { rowAt, rowStarts } from '../../core/transcript/rows.ts';
  import { t } from '../state/i18n.svelte.ts';
  import type { OpenSession } from '../state/open-session.svelte.ts';
  import BlockCard from '../transcript/BlockCard.svelte';
  import Reader from '../transcript/Reader.svelte';
  import { Reading, type Part } from '../transcript/reading.svelte.ts';
  import TranscriptRow from '../transcript/TranscriptRow.svelte';
  import Stub from '../transcript/Stub.svelte';
  import VirtualRows from '../transcript/VirtualRows.svelte';

  interface Props {
    session: OpenSession;
    rows: ViewRow[];
    label?: string;
    /** Whether blocks and deletions are in the file, and offer to be restored. */
    restorable?: boolean;
  }
  const { session, rows, label, restorable = false }: Props = $props();
  const sizes = $derived(new Map(rows.flatMap((row) => ('entry' in row ? [[row.entry, row.tokens]] : []))));
  const reading = new Reading(() => session, 'sent');
  reading.tokensOf = (entry) => sizes.get(entry) ?? 0;

  const starts = $derived(
    rowStarts(
      session.skeleton,
      rows.map((row) => (row.type === 'message' ? row.entry : -1)),
    ),
  );
  let list: VirtualRows | undefined = $state();

  function keyOf(index: number): string {
    const row = rows[starts[index]];
    return 'entry' in row ? `${row.type}/${row.entry}/${row.message?.role}` : `${row.type}/${row.entries[0]}`;
  }

  /** Scrolls to the message or block that an entry gives the context. */
  export function show(entry: number): void {
    const index = rows.findIndex((row) => 'entry' in row && row.entry === entry);
    if (index < 0) return;
    reading.reveal(entry);
    list?.show(rowAt(starts, index), (row) => row.querySelector('.revealed'));
  }
</script>

<Reader {reading}>
  <VirtualRows bind:this={list} count={starts.length - 1} label={label ?? t('Context')} {keyOf}>
    {#snippet children(index)}
      {const row = $derived(rows[starts[index]])}
      {#if row.type === 'message'}
        {const parts = $derived(rows.slice(starts[index], starts[index + 1]) as Part[])}
        {const edited = $derived(parts.filter((part) => part.edited && !part.trimmed).map(({ entry }) => entry))}
        {const trimmed = $derived(parts.filter((part) => part.trimmed).map(({ entry }) => entry))}
        <TranscriptRow {parts} selected={parts.some(({ entry }) => entry === reading.revealed)}>
          {#snippet after()}
            {#if trimmed.length > 0}<Stub type="trimmed" entries={trimmed} {restorable} />{/if}
            {#if edited.length > 0}<Stub type="edited" entries={edited} />{/if}
          {/snippet}
        </TranscriptRow>
      {:else if row.type === 'block'}
        <div class="measure">
          <BlockCard
            block={row}
            text={textOf(row.message)}
            remark={row.needsExtension
              ? t('Pi sends this summary only with pi-midcompact or Coppice’s extension.')
              : undefined}
            {restorable}
          />
        </div>
      {:else}
        <div class="measure">
          <Stub
            type={row.type}
            entries={row.entries}
            tokens={row.tokens}
            restorable={restorable && row.type === 'deleted'}
          />
        </div>
      {/if}
    {/snippet}
  </VirtualRows>
</Reader>
