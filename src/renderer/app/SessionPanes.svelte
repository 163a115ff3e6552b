<script lang="ts">
  import { Pane, PaneGroup } from 'paneforge';
  import Transcript from '../transcript/Transcript.svelte';
  import TreePane from '../tree/TreePane.svelte';
  import Divider from '../ui/Divider.svelte';
  import { commands } from './commands.svelte.ts';
  import { t } from './i18n.svelte.ts';
  import { navigation, type Tab } from './navigation.svelte.ts';
  import type { OpenSession } from './open-session.svelte.ts';

  const { session }: { session: OpenSession } = $props();

  const tabs: { id: Tab; title: string }[] = $derived([
    { id: 'transcript', title: t('Transcript') },
    { id: 'model', title: t('Model’s view') },
    { id: 'compress', title: t('Compress') },
  ]);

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

<PaneGroup direction="horizontal">
  <Pane defaultSize={30} minSize={18} class="column"><TreePane {session} /></Pane>
  <Divider label={t('Resize the tree')} />
  <Pane minSize={35} class="column">
    <div class="bar">
      <div class="segments" role="tablist" aria-label={t('View')}>
        {#each tabs as { id, title } (id)}
          <button role="tab" aria-selected={navigation.tab === id} onclick={() => (navigation.tab = id)}>
            {title}
          </button>
        {/each}
      </div>
    </div>
    <div class="column grow" role="tabpanel" aria-label={tabs.find(({ id }) => id === navigation.tab)?.title}>
      {#if navigation.tab === 'transcript'}
        <Transcript {session} />
      {:else if navigation.tab === 'model'}
        {#await import('../model-view/ModelView.svelte') then { default: ModelView }}<ModelView {session} />{/await}
      {:else}
        {#await import('../compress/Workbench.svelte') then { default: Workbench }}<Workbench {session} />{/await}
      {/if}
    </div>
  </Pane>
</PaneGroup>
