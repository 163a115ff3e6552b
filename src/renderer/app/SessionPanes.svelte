<script lang="ts">
  import { untrack } from 'svelte';
  import { PROFILES } from '../../core/agents/agents.ts';
  import Actions from '../actions/Actions.svelte';
  import Doctor from '../doctor/Doctor.svelte';
  import Transcript from '../transcript/Transcript.svelte';
  import { TreeState } from '../tree/tree-state.svelte.ts';
  import TreePane from '../tree/TreePane.svelte';
  import { commands } from '../state/commands.svelte.ts';
  import { say, t } from '../state/i18n.svelte.ts';
  import { navigation, type Tab } from '../state/navigation.svelte.ts';
  import type { OpenSession } from '../state/open-session.svelte.ts';

  import SessionHeader from './SessionHeader.svelte';
  import Empty from '../ui/Empty.svelte';
  import Split from '../ui/Split.svelte';

  const { session }: { session: OpenSession } = $props();
  const tree = new TreeState(untrack(() => session));

  const { name: agentName, ignores } = $derived(PROFILES[session.agent]);

  const tabs: { id: Tab; title: string }[] = $derived([
    { id: 'transcript', title: t('Transcript') },
    { id: 'model', title: t('Model’s view') },
    { id: 'compress', title: t('Compress') },
  ]);

  function step({ key, currentTarget }: KeyboardEvent): void {
    const by = { ArrowLeft: tabs.length - 1, ArrowRight: 1 }[key];
    if (!by) return;
    const next = (tabs.findIndex(({ id }) => id === navigation.tab) + by) % tabs.length;
    navigation.tab = tabs[next].id;
    ((currentTarget as HTMLElement).parentElement?.children[next] as HTMLElement).focus();
  }

  commands.provide(() =>
    tabs.map(({ id, title }, index) => ({
      id: `view.${id}`,
      title,
      group: t('View'),
      keys: [`$mod+${index + 1}`],
      run: () => (navigation.tab = id),
    })),
  );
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
<Split
  name="tree"
  min={20}
  max={65}
  label={t('Resize the tree')}
  toggle={{ title: t('Show or hide the tree'), keys: ['$mod+Shift+b'] }}
>
  {#snippet side()}<TreePane {tree} />{/snippet}
  <div
    class="column grow"
    data-focus-pane
    role="tabpanel"
    aria-label={tabs.find(({ id }) => id === navigation.tab)?.title}
  >
    {#if navigation.tab === 'transcript'}
      <Transcript {session} />
    {:else if navigation.tab === 'model'}
      {#await import('../model-view/ModelView.svelte') then { default: ModelView }}<ModelView {session} />{/await}
    {:else if ignores.ranges && ignores.deletions}
      <Empty title={t('{agent} sessions cannot be compressed here', { agent: agentName })} text={say(ignores.ranges)} />
    {:else}
      {#await import('../compress/Workbench.svelte') then { default: Workbench }}<Workbench {session} />{/await}
    {/if}
  </div>
</Split>
<Actions {tree} />
