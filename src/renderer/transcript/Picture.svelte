<script lang="ts">
  import ImageOff from '@lucide/svelte/icons/image-off';
  import type { ImageBlock } from '../../core/session/entry.ts';
  import { t } from '../state/i18n.svelte.ts';
  import Dialog from '../ui/Dialog.svelte';
  import type { Body } from './body.svelte.ts';

  const { body, image }: { body: Body; image: ImageBlock } = $props();

  /** An image that only scrolls past is never read. */
  const DWELL_MS = 120;
  const isCut = $derived(body.isCut(image.data));
  const type = $derived(/^image\/[\w.+-]+$/.test(image.mimeType) ? image.mimeType : 'image/png');
  const src = $derived(`data:${type};base64,${image.data}`);
  let isBroken = $state(false);
  let isEnlarged = $state(false);

  $effect(() => {
    if (!isCut) return;
    const timer = setTimeout(() => body.loadWhole(), DWELL_MS);
    return () => clearTimeout(timer);
  });
</script>

{#if isBroken}
  <p class="row faint"><ImageOff />{t('This image cannot be decoded.')}</p>
{:else if isCut}
  <div class="frame waiting"></div>
{:else}
  <button class="frame" title={t('Enlarge')} onclick={() => (isEnlarged = true)}>
    <img {src} alt={t('Attached image')} decoding="async" onerror={() => (isBroken = true)} />
  </button>
{/if}
{#if isEnlarged}
  <Dialog title={t('Attached image')} width="fit-content" onclose={() => (isEnlarged = false)}>
    <img class="large" {src} alt={t('Attached image')} />
  </Dialog>
{/if}

<style>
  .frame {
    align-self: start;
    max-width: 100%;
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    cursor: zoom-in;
  }
  .waiting {
    width: 320px;
    height: 240px;
    background: var(--surface-sunken);
  }
  img {
    display: block;
    min-width: 32px;
    max-width: 100%;
    max-height: 238px;
    object-fit: contain;
  }
  .large {
    max-height: calc(100vh - 120px);
  }
</style>
