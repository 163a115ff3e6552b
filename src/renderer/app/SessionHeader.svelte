<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import SquareTerminal from '@lucide/svelte/icons/square-terminal';
  import type { Snippet } from 'svelte';
  import { asText } from '../../core/session/entry.ts';
  import CommandButton from '../ui/CommandButton.svelte';
  import PiMark from '../companion/PiMark.svelte';
  import CommandItems from '../ui/CommandItems.svelte';
  import type { TreeState } from '../tree/tree-state.svelte.ts';
  import { startup } from '../state/backend.ts';
  import { commands } from '../state/commands.svelte.ts';
  import NavigationButtons from '../ui/NavigationButtons.svelte';
  import { plural, t } from '../state/i18n.svelte.ts';
  import Menu from '../ui/Menu.svelte';

  const { tree, children }: { tree: TreeState; children: Snippet } = $props();

  const MENU = [
    ['session.resume', 'session.compress', 'session.label', 'session.compare'],
    ['session.rename', 'session.fork', 'session.clone'],
    ['carry.pick', 'carry.tray', 'carry.continue'],
    ['session.exportMarkdown', 'session.exportHtml', 'session.exportJsonl'],
    ['session.terminal', 'session.copyCommand', 'session.copyPath'],
    ['view.tree', 'view.map', 'app.palette', 'app.shortcuts', 'app.settings'],
  ];

  const cwd = $derived(asText(tree.session.header.cwd));
  const branches = $derived(tree.story.branches.length);
  const facts = $derived([
    cwd.split(/[/\\]/).findLast(Boolean),
    plural(tree.session.skeleton.count, '{count} entry', '{count} entries'),
    branches > 1 && plural(branches, '{count} branch', '{count} branches'),
  ]);

  $effect(() => {
    document.title = `${tree.story.title} – Coppice`;
    return () => (document.title = 'Coppice');
  });
</script>

<header class="bar">
  <NavigationButtons />
  <div class="names grow">
    <h1 class="clip" title={tree.story.title} ondblclick={() => commands.run('session.rename')}>{tree.story.title}</h1>
    <p class="caption clip" title={cwd}>{facts.filter(Boolean).join(' · ')}</p>
  </div>
  <PiMark session={tree.session.handle} />
  {@render children()}
  {#if startup.host === 'electron'}<CommandButton id="session.terminal" icon={SquareTerminal} />{/if}
  <Menu icon={Ellipsis} label={t('Session actions')}><CommandItems groups={MENU} /></Menu>
</header>

<style>
  header {
    padding: 0 8px 0 4px;
  }
  .names {
    margin-right: 12px;
    line-height: 1.3;
  }
</style>
