<!-- Entries as they are stored, exact and whole. -->
<script lang="ts">
  import { plural, t } from '../state/i18n.svelte.ts';
  import type { OpenSession } from '../state/open-session.svelte.ts';
  import Dialog from '../ui/Dialog.svelte';
  import Empty from '../ui/Empty.svelte';

  import EntryList from './EntryList.svelte';

  interface Props {
    session: OpenSession;
    title: string;
    entries: number[];
    onclose: () => void;
  }
  const { session, title, entries, onclose }: Props = $props();
</script>

<Dialog {title} width="900px" height="86vh" {onclose}>
  {#if entries.length > 0}
    <EntryList {session} {entries} label={t('Originals')} exact />
  {:else}
    <Empty
      title={t('The originals are not in this file')}
      text={t('Look for them in the session that this one was forked from.')}
    />
  {/if}
  {#snippet footer()}
    <span class="caption grow">
      {plural(entries.length, '{count} message, as stored', '{count} messages, as stored')}
    </span>
  {/snippet}
</Dialog>
