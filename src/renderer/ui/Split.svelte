<!-- Two panes. The first can be resized and collapsed, and both outlast a restart. -->
<script lang="ts">
  import { Pane, PaneGroup, PaneResizer } from 'paneforge';
  import { untrack, type Snippet } from 'svelte';
  import { commands } from '../state/commands.svelte.ts';
  import { sideOf, type SideName } from '../state/layout.svelte.ts';

  interface Props {
    name: SideName;
    /** In percent. */
    min: number;
    max: number;
    label: string;
    toggle: { title: string; keys: string[] };
    side: Snippet;
    children: Snippet;
  }
  const { name, min, max, label, toggle, side, children }: Props = $props();

  const state = sideOf(untrack(() => name));
  const defaultSize = state.shown ? state.size : 0;
  let pane: Pane;

  $effect(() => {
    const { shown } = state;
    untrack(() => {
      if (shown === pane.isCollapsed()) pane.resize(shown ? state.size : 0);
    });
  });

  commands.provide(() => [{ id: `view.${name}`, ...toggle, run: () => state.show(!state.shown) }]);
</script>

<PaneGroup direction="horizontal">
  <Pane
    bind:this={pane}
    {defaultSize}
    minSize={min}
    maxSize={max}
    collapsible
    collapsedSize={0}
    onResize={(size) => state.resized(size)}
    class="column"
  >
    <div class="column grow" inert={!state.shown}>{@render side()}</div>
  </Pane>
  <PaneResizer class="divider" aria-label={label} />
  <Pane defaultSize={100 - defaultSize} class="column">{@render children()}</Pane>
</PaneGroup>

<style>
  :global(.divider) {
    position: relative;
    z-index: 2;
    flex: 0 0 1px;
    outline: none;
    background: var(--line);
  }
  :global(.divider::after) {
    position: absolute;
    inset: -3px;
    content: '';
  }
  :global(.divider:is(:hover, :focus-visible, [data-active])) {
    background: var(--accent);
  }
</style>
