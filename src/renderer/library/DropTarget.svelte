<!-- Opens a session file that is dropped anywhere on the window. -->
<script lang="ts">
  import { openDropped } from '../state/backend.ts';
  import { t } from '../state/i18n.svelte.ts';
  import { navigation } from '../state/navigation.svelte.ts';
  import { toasts } from '../state/toasts.svelte.ts';

  let over = $state(false);

  function ondragover(event: DragEvent): void {
    over = event.dataTransfer?.types.includes('Files') ?? false;
    if (over) event.preventDefault();
  }

  async function ondrop(event: DragEvent): Promise<void> {
    const file = event.dataTransfer?.files[0];
    over = false;
    if (!file) return;
    event.preventDefault();
    if (openDropped) await navigation.open(await openDropped(file));
    else toasts.show({ text: t('A browser cannot tell where a file is. Add its folder instead.'), failure: true });
  }
</script>

<svelte:window {ondragover} {ondrop} ondragleave={({ relatedTarget }) => (over &&= relatedTarget !== null)} />

{#if over}<div class="target"><span>{t('Drop a session file to open it')}</span></div>{/if}

<style>
  .target {
    position: fixed;
    inset: 8px;
    z-index: 40;
    display: grid;
    place-items: center;
    border: 2px dashed var(--accent);
    border-radius: 12px;
    background: color-mix(in srgb, var(--accent-wash) 88%, transparent);
    color: var(--accent);
    font-size: 15px;
    font-weight: 600;
    pointer-events: none;
  }
</style>
