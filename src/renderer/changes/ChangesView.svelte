<!-- The files that the branch being read changed, and the commits that it made. -->
<script lang="ts">
  import FileDiff from '@lucide/svelte/icons/file-diff';
  import { backend } from '../state/backend.ts';
  import { plural, t } from '../state/i18n.svelte.ts';
  import type { OpenSession } from '../state/open-session.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import Reader from '../transcript/Reader.svelte';
  import { Reading } from '../transcript/reading.svelte.ts';
  import VirtualRows from '../transcript/VirtualRows.svelte';
  import type { Story } from '../tree/story.svelte.ts';
  import Empty from '../ui/Empty.svelte';
  import LineCounts from '../ui/LineCounts.svelte';
  import Cause from './Cause.svelte';
  import EditDiff from './EditDiff.svelte';
  import FileList from './FileList.svelte';

  const { session, story }: { session: OpenSession; story: Story } = $props();
  const reading = new Reading(() => session);

  // A long branch takes a while to read, so of the appends that come meanwhile only the latest is asked about.
  let asking: Promise<unknown> = Promise.resolve();
  const changes = new Query(() => {
    const { view, leaf } = session;
    const answer = asking.then(() => (leaf === session.leaf ? backend.changes({ view, leaf }) : undefined));
    asking = answer.catch(() => undefined);
    return answer;
  });
  const { files, commits } = $derived(changes.value ?? { files: [], commits: [] });

  /** A path, or `null` for the commits. */
  let chosen: string | null | undefined = $state();
  const file = $derived(
    chosen === null && commits.length > 0 ? undefined : (files.find(({ path }) => path === chosen) ?? files.at(0)),
  );
  const items = $derived(file?.edits ?? commits);
</script>

{#if changes.error}
  <Empty title={t('The changes could not be read')} error={changes.error} />
{:else if !changes.value}
  <Empty busy title={t('Reading the calls on this branch…')} />
{:else if files.length + commits.length === 0}
  <Empty
    icon={FileDiff}
    title={t('No call changed a file on this branch')}
    text={t('Changes made through the shell are not seen.')}
  />
{:else}
  <div class="changes grow">
    <FileList {files} commits={commits.length} current={file?.path ?? null} onchoose={(path) => (chosen = path)} />
    <div class="detail column">
      <div class="bar low">
        <h2 class={['clip', { mono: file }]} title={file?.path}>{file?.path ?? t('Git commits')}</h2>
        {#if file}
          <span class="caption figure grow">{plural(items.length, '{count} edit', '{count} edits')}</span>
          <LineCounts added={file.added} removed={file.removed} />
        {/if}
      </div>
      <Reader {reading}>
        {#key file?.path}
          <VirtualRows count={items.length} label={file?.path ?? t('Git commits')} keyOf={(row) => row}>
            {#snippet children(row)}
              {const item = $derived(items[row])}
              {const opens = $derived(row === 0 || items[row - 1].prompt !== item.prompt)}
              <div class={['step', { opens: opens && row > 0 }]}>
                <div>
                  {#if opens}<Cause {story} prompt={item.prompt} reply={item.reply} />{/if}
                </div>
                {#if 'hash' in item}
                  <p class="commit row"><code class="faint">{item.hash}</code>{item.subject || t('No text')}</p>
                {:else}
                  <EditDiff edit={item} path={file?.path ?? ''} />
                {/if}
              </div>
            {/snippet}
          </VirtualRows>
        {/key}
      </Reader>
    </div>
  </div>
{/if}

<style>
  .changes {
    display: grid;
    grid-template: 100% / clamp(220px, 26%, 340px) 1fr;
  }
  .step {
    display: grid;
    grid-template-columns: clamp(150px, 24%, 280px) minmax(0, 1fr);
    gap: 16px;
    max-width: 1400px;
    padding: 5px 10px 5px 16px;
  }
  .opens {
    margin-top: 9px;
    padding-top: 14px;
    border-top: 1px solid var(--line);
  }
  .commit {
    align-items: baseline;
    align-self: start;
  }
</style>
