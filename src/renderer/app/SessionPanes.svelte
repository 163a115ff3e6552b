<script lang="ts">
  import { tick, untrack } from 'svelte';
  import { PROFILES } from '../../core/agents/agents.ts';
  import Actions from '../actions/Actions.svelte';
  import Carry from '../carry/Carry.svelte';
  import ChangesView from '../changes/ChangesView.svelte';
  import Workbench from '../compress/Workbench.svelte';
  import Doctor from '../doctor/Doctor.svelte';
  import ModelView from '../model-view/ModelView.svelte';
  import StoryView from '../story/StoryView.svelte';
  import Transcript from '../transcript/Transcript.svelte';
  import { IN_TREE } from '../tree/tree-commands.ts';
  import { TreeState } from '../tree/tree-state.svelte.ts';
  import TreePane from '../tree/TreePane.svelte';
  import { backend } from '../state/backend.ts';
  import { commands } from '../state/commands.svelte.ts';
  import { say, t } from '../state/i18n.svelte.ts';
  import { sideOf } from '../state/layout.svelte.ts';
  import { navigation, type Tab } from '../state/navigation.svelte.ts';
  import type { OpenSession } from '../state/open-session.svelte.ts';

  import CommandButton from '../ui/CommandButton.svelte';
  import SessionHeader from './SessionHeader.svelte';
  import Empty from '../ui/Empty.svelte';
  import Split from '../ui/Split.svelte';

  const { session }: { session: OpenSession } = $props();
  const tree = new TreeState(untrack(() => session));

  const { name: agentName, ignores } = $derived(PROFILES[session.agent]);

  const tabs: { id: Tab; title: string; keys: string[] }[] = $derived([
    { id: 'story', title: t('Story'), keys: ['Control+`', '$mod+5'] },
    { id: 'transcript', title: t('Transcript'), keys: ['$mod+1'] },
    { id: 'changes', title: t('Changes'), keys: ['$mod+4'] },
    { id: 'model', title: t('Model’s view'), keys: ['$mod+2'] },
    { id: 'compress', title: t('Compress'), keys: ['$mod+3'] },
  ]);
  /** The tabs that have the story's outline beside them. */
  const OUTLINED: Tab[] = ['transcript', 'model'];

  /** The words on screen come first, and a session that is only passed through is not read. */
  const READ_AHEAD_MS = 150;

  // A view that needs the context reads it again if this fails, and says why.
  $effect(() => {
    const readAhead = (): void => void backend.readAhead({ view: session.view, leaf: session.leaf }).catch(() => {});
    const timer = setTimeout(readAhead, READ_AHEAD_MS);
    return () => clearTimeout(timer);
  });

  async function focusTree(): Promise<void> {
    if (OUTLINED.includes(navigation.tab)) sideOf('tree').show(true);
    else navigation.tab = 'story';
    await tick();
    document.querySelector<HTMLElement>(IN_TREE)?.focus();
  }

  function step({ key, currentTarget }: KeyboardEvent): void {
    const by = { ArrowLeft: tabs.length - 1, ArrowRight: 1 }[key];
    if (!by) return;
    const next = (tabs.findIndex(({ id }) => id === navigation.tab) + by) % tabs.length;
    navigation.tab = tabs[next].id;
    ((currentTarget as HTMLElement).parentElement?.children[next] as HTMLElement).focus();
  }

  commands.provide(() => [
    ...tabs.map(({ id, title, keys }) => ({ id: `view.${id}`, title, keys, run: () => (navigation.tab = id) })),
    { id: 'tree.focus', title: t('Go to the tree'), keys: ['$mod+Shift+t'], run: focusTree },
  ]);
</script>

<SessionHeader {tree}>
  <div class="segments" role="tablist" aria-label={t('View')}>
    {#each tabs as { id, title } (id)}
      <button
        role="tab"
        tabindex={navigation.tab === id ? 0 : -1}
        onkeydown={step}
        aria-selected={navigation.tab === id}
        onclick={() => (navigation.tab = id)}
      >
        {title}
      </button>
    {/each}
  </div>
</SessionHeader>
<Doctor {session} />
{#if OUTLINED.includes(navigation.tab)}
  <Split
    name="tree"
    min={20}
    max={65}
    label={t('Resize the tree')}
    toggle={{ title: t('Show or hide the tree'), keys: ['$mod+Shift+b'] }}
  >
    {#snippet side()}<TreePane {tree} />{/snippet}
    {@render panel()}
  </Split>
{:else}
  {@render panel()}
{/if}
<Actions {tree} />
<Carry {tree} />

{#snippet panel()}
  <div
    class="column grow"
    data-focus-pane={navigation.tab === 'story' ? undefined : ''}
    role="tabpanel"
    aria-label={tabs.find(({ id }) => id === navigation.tab)?.title}
  >
    {#if navigation.tab === 'story'}
      <StoryView {tree} />
    {:else if navigation.tab === 'changes'}
      <ChangesView {session} story={tree.story} />
    {:else if navigation.tab === 'transcript'}
      <Transcript {session} coverage={tree.coverage} graph={tree.story.graph} />
    {:else if navigation.tab === 'model'}
      <ModelView {session} />
    {:else if ignores.ranges && ignores.deletions}
      <Empty
        title={t('{agent} sessions cannot be compressed in place', { agent: agentName })}
        text={say(ignores.ranges)}
      >
        <CommandButton id="carry.continue" class="primary" />
      </Empty>
    {:else}
      <Workbench {session} />
    {/if}
  </div>
{/snippet}
