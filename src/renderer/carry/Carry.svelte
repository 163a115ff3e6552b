<!-- What can be carried out of the open session. -->
<script lang="ts">
  import { commands } from '../state/commands.svelte.ts';
  import { t } from '../state/i18n.svelte.ts';
  import { tray } from '../state/tray.svelte.ts';
  import type { TreeState } from '../tree/tree-state.svelte.ts';
  import { continuing } from './new-session.svelte.ts';
  import { farewellIn, picksIn } from './picks.ts';
  import ContinueDialog from './ContinueDialog.svelte';

  const { tree }: { tree: TreeState } = $props();
  const { session } = $derived(tree);

  const onclose = (): void => (continuing.asked = undefined);
  $effect(() => onclose);

  async function pick(): Promise<void> {
    const picks = picksIn(tree);
    tree.marked = undefined;
    await tray.add(session, picks);
  }

  commands.provide(() => [
    {
      id: 'carry.pick',
      title: t('Add to the tray, to carry it over'),
      keys: ['y'],
      scope: '.outline, .transcript',
      enabled: () => session.skeleton.count > 0 && tree.cursor === undefined,
      run: pick,
    },
    {
      id: 'carry.pickSummary',
      title: t('Add this branch’s summary to the tray'),
      keys: ['Shift+y'],
      scope: '.outline, .transcript',
      enabled: () => farewellIn(tree) !== undefined,
      run: () => tray.add(session, [farewellIn(tree) ?? []].flat()),
    },
    {
      id: 'carry.continue',
      title: t('Continue in a new session…'),
      keys: ['$mod+Shift+k'],
      enabled: () => session.skeleton.count > 0,
      run: () => (continuing.asked = {}),
    },
  ]);
</script>

{#if continuing.asked}
  {const { secrets } = $state.snapshot(continuing.asked)}
  <ContinueDialog {session} {secrets} {onclose} />
{/if}
