<!-- The tray's items, with the keys that order and remove them. -->
<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import Eye from '@lucide/svelte/icons/eye';
  import X from '@lucide/svelte/icons/x';
  import type { ReadItem } from '../../core/contract/carry.ts';
  import { library } from '../library/library.svelte.ts';
  import { backend } from '../state/backend.ts';
  import { commands } from '../state/commands.svelte.ts';
  import { say, t } from '../state/i18n.svelte.ts';
  import { navigation } from '../state/navigation.svelte.ts';
  import CommandButton from '../ui/CommandButton.svelte';
  import { formatTokens } from '../ui/format.ts';
  import Glyph from '../ui/Glyph.svelte';
  import Option from '../ui/Option.svelte';

  const { items, onclose }: { items: ReadItem[]; onclose: () => void } = $props();

  const GLYPHS = { turn: 'user', block: 'commit', summary: 'branchSummary' } as const;

  let chosen: string | undefined = $state();
  const item = $derived(items.find(({ key }) => key === chosen) ?? items[0]);
  const at = $derived(items.indexOf(item));

  async function remove(): Promise<void> {
    const { key } = item;
    chosen = (items[at + 1] ?? items[at - 1])?.key;
    await backend.removeFromTray({ keys: [key] });
  }

  async function move(by: -1 | 1): Promise<void> {
    chosen = item.key;
    await backend.moveInTray({ key: item.key, by });
  }

  async function show(): Promise<void> {
    if ('failure' in item) return;
    const { session, firstId } = item;
    onclose();
    await navigation.open(session, firstId);
  }

  const step = (by: number) => () => (chosen = (items[at + by] ?? item).key);
  commands.provide(() =>
    [
      { id: 'previous', title: t('Previous row'), keys: ['ArrowUp'], isMovement: true, run: step(-1) },
      { id: 'next', title: t('Next row'), keys: ['ArrowDown'], isMovement: true, run: step(1) },
      { id: 'up', title: t('Move it up'), keys: ['Alt+ArrowUp'], enabled: () => at > 0, run: () => move(-1) },
      {
        id: 'down',
        title: t('Move it down'),
        keys: ['Alt+ArrowDown'],
        enabled: () => at < items.length - 1,
        run: () => move(1),
      },
      { id: 'show', title: t('Show it in its session'), keys: ['o'], enabled: () => 'text' in item, run: show },
      { id: 'remove', title: t('Remove it from the tray'), keys: ['Delete', 'Backspace'], run: remove },
    ].map((command) => ({ ...command, id: `tray.${command.id}`, scope: '.tray-list' })),
  );
</script>

<div class="tray-list column">
  <div class="bar low">
    <h3 class="grow">{t('Picked')}</h3>
    <CommandButton id="tray.show" icon={Eye} />
    <CommandButton id="tray.up" icon={ArrowUp} />
    <CommandButton id="tray.down" icon={ArrowDown} />
    <CommandButton id="tray.remove" icon={X} />
  </div>
  <div
    class="grow"
    role="listbox"
    tabindex="0"
    aria-label={t('Picked')}
    aria-activedescendant="tray-{item.key}"
    {@attach (list) => list.focus()}
  >
    {#each items as one (one.key)}
      <Option id="tray-{one.key}" selected={one === item} onclick={() => (chosen = one.key)}>
        <div class="captioned">
          <Glyph name={'text' in one ? GLYPHS[one.kind] : 'error'} />
          <span class={['clip', { faint: !('text' in one) }]} title={one.title}>{one.title || t('No text')}</span>
          <span class="caption figure">{'text' in one ? formatTokens(one.tokens) : t('left out')}</span>
          <span class="below caption clip">
            {library.projectName(one.project)} · {one.source || t('Untitled session')}
          </span>
          {#if 'failure' in one}<span class="below failure">{say(one.failure)}</span>{/if}
        </div>
      </Option>
    {/each}
  </div>
</div>

<style>
  .bar.low {
    gap: 0;
    padding-right: 6px;
  }
  .failure {
    color: var(--danger);
    font-size: 12px;
    overflow-wrap: anywhere;
  }
</style>
