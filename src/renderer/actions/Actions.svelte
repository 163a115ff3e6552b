<!-- What can be done to the open session, and the dialogs for it. -->
<script lang="ts">
  import { toasts } from '../state/toasts.svelte.ts';
  import { PROFILES } from '../../core/agents/agents.ts';
  import type { ExportFormat } from '../../core/contract/export.ts';
  import { startup } from '../state/backend.ts';
  import { commands, type Command } from '../state/commands.svelte.ts';
  import { say, t } from '../state/i18n.svelte.ts';
  import { navigation } from '../state/navigation.svelte.ts';
  import { copyEntry } from '../transcript/copy-entry.ts';
  import { copy } from '../transcript/reading.svelte.ts';
  import { draftMarked } from '../tree/draft-stretch.ts';
  import type { TreeState } from '../tree/tree-state.svelte.ts';
  import { branchOff, copyCommand, handedBack, openTerminal } from './actions.svelte.ts';
  import CompareDialog from './CompareDialog.svelte';
  import ExportDialog from './ExportDialog.svelte';
  import HandBackDialog from './HandBackDialog.svelte';
  import NodeCard from './NodeCard.svelte';
  import ResumeDialog from './ResumeDialog.svelte';
  import TextDialog from './TextDialog.svelte';

  const { tree }: { tree: TreeState } = $props();
  const session = $derived(tree.session);

  type Name = 'resume' | 'label' | 'rename' | 'compare' | ExportFormat;
  /** A dialog keeps to the entry that it was opened on, while a live session moves the selection. */
  let shown: { name: Name; entry: number } | undefined = $derived(void session.epoch);
  const show = (name: Name) => () => (shown = { name, entry: tree.subject });
  function rename(): void {
    const reason = PROFILES[session.agent].ignores.names;
    if (reason) toasts.show({ text: say(reason), remark: true });
    else show('rename')();
  }
  const onclose = (): void => (shown = undefined);

  const hasEntries = $derived(session.skeleton.count > 0);
  const isOnEntry = $derived(hasEntries && tree.cursor === undefined);

  async function compress(): Promise<void> {
    if (tree.marked) return draftMarked(tree);
    const isWholeRow = tree.outline.node[tree.row] === tree.subject;
    session.select(isWholeRow ? tree.endOf(tree.row) : tree.subject);
    navigation.tab = 'compress';
  }

  const onEntry = (): Command[] => [
    { id: 'resume', title: t('Resume here…'), keys: ['Enter'], run: show('resume') },
    { id: 'compress', title: t('Compress from here'), keys: ['c'], run: compress },
    { id: 'label', title: t('Label…'), keys: ['Shift+l'], run: show('label') },
    { id: 'fork', title: t('Fork from here'), keys: ['Shift+f'], run: () => branchOff(session, 'fork', tree.subject) },
    {
      id: 'compare',
      title: t('Compare branches…'),
      keys: ['d'],
      enabled: () => tree.story.branches.length > 1,
      run: show('compare'),
    },
    {
      id: 'copy',
      title: t('Copy the text'),
      keys: ['$mod+c', '$mod+x'],
      run: () => copyEntry(session.view, tree.subject),
    },
    { id: 'copyId', title: t('Copy the entry’s id'), run: () => copy(session.skeleton.ids.of(tree.subject)) },
  ];
  const onBranch = (): Command[] => [
    { id: 'clone', title: t('Clone this branch'), run: () => branchOff(session, 'clone', session.leaf) },
    { id: 'exportMarkdown', title: t('Export this branch as Markdown…'), keys: ['$mod+Shift+s'], run: show('md') },
    { id: 'exportHtml', title: t('Export this branch as HTML…'), run: show('html') },
    { id: 'exportJsonl', title: t('Export this branch as JSONL…'), run: show('jsonl') },
  ];
  const onSession = (): Command[] => [
    { id: 'rename', title: t('Rename…'), keys: ['F2'], run: rename },
    {
      id: 'terminal',
      title: t('Open in a terminal'),
      keys: ['$mod+Shift+j'],
      enabled: () => startup.host === 'electron',
      run: () => openTerminal(session),
    },
    {
      id: 'copyCommand',
      title: t('Copy the command that resumes it'),
      keys: ['$mod+Shift+c'],
      run: () => copyCommand(session),
    },
    { id: 'copyPath', title: t('Copy the file’s path'), run: () => copy(session.path) },
  ];

  commands.provide(() =>
    [
      ...onEntry().map((action) => ({
        enabled: () => isOnEntry,
        ...action,
        scope: '.outline',
        group: t('Selected node'),
      })),
      ...onBranch().map((action) => ({ enabled: () => hasEntries, ...action })),
      ...onSession(),
    ].map((action) => ({ ...action, id: `session.${action.id}` })),
  );
</script>

{#if shown?.name === 'resume'}
  <ResumeDialog story={tree.story} entry={shown.entry} {onclose} />
{:else if shown?.name === 'compare'}
  <CompareDialog story={tree.story} {onclose} />
{:else if shown?.name === 'label'}
  {const entryId = $derived(session.skeleton.ids.of(shown.entry))}
  <TextDialog
    title={t('Label')}
    value={session.labels.get(entryId) ?? ''}
    hint={t('Pi shows it in /tree. Leave it empty to remove the label.')}
    save={(label) => session.write({ kind: 'label', entryId, label })}
    {onclose}
  >
    <NodeCard story={tree.story} entry={shown.entry} />
  </TextDialog>
{:else if shown?.name === 'rename'}
  <TextDialog
    title={t('Session name')}
    value={session.name}
    hint={t('Pi shows it in /resume. Leave it empty to go by the first prompt.')}
    save={(name) => session.write({ kind: 'rename', name })}
    {onclose}
  />
{:else if shown}
  <ExportDialog {session} first={shown.name} {onclose} />
{:else if handedBack.prompt}
  <HandBackDialog {session} prompt={handedBack.prompt} onclose={() => (handedBack.prompt = undefined)} />
{/if}
