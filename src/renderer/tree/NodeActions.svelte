<!-- The commands for the selected node, for the mouse. -->
<script lang="ts">
  import Bookmark from '@lucide/svelte/icons/bookmark';
  import Columns2 from '@lucide/svelte/icons/columns-2';
  import FoldVertical from '@lucide/svelte/icons/fold-vertical';
  import GitFork from '@lucide/svelte/icons/git-fork';
  import Play from '@lucide/svelte/icons/play';
  import ShoppingBasket from '@lucide/svelte/icons/shopping-basket';
  import CommandButton from '../ui/CommandButton.svelte';
  import { t } from '../state/i18n.svelte.ts';

  const { compact }: { compact: boolean } = $props();
</script>

<div class={['actions row', { compact }]} role="group" aria-label={t('Selected node')}>
  <CommandButton id="session.resume" icon={Play} text={t('Resume here')} />
  <span class="grow"></span>
  <CommandButton id="session.compress" icon={FoldVertical} />
  <CommandButton id="session.label" icon={Bookmark} />
  <CommandButton id="session.fork" icon={GitFork} />
  {#if !compact}<CommandButton id="carry.pick" icon={ShoppingBasket} />{/if}
  <CommandButton id="session.compare" icon={Columns2} />
</div>

<style>
  .actions {
    flex: none;
    gap: 0;
    margin-left: 6px;
    padding-left: 6px;
    border-left: 1px solid var(--line);
  }
  .compact {
    height: 39px;
    margin: 0;
    padding: 0 4px 0 0;
    border-top: 1px solid var(--line);
    border-left: 0;
  }
</style>
