<!-- Names the model that will get the transcript. -->
<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import { DropdownMenu } from 'bits-ui';
  import { onMount } from 'svelte';
  import { t } from '../state/i18n.svelte.ts';
  import { models } from './models.svelte.ts';

  const { disabled = false }: { disabled?: boolean } = $props();
  const model = $derived(models.choice?.model);

  onMount(() => {
    if (!models.listed) void models.load();
  });
</script>

{#snippet item(text: string, checked: boolean)}
  <span class="grow clip">{text}</span>{#if checked}<Check />{/if}
{/snippet}

<DropdownMenu.Root>
  <DropdownMenu.Trigger {disabled}>
    {#snippet child({ props })}
      <button {...props} class="button quiet small" title={model}>
        <span class="clip">
          {model ? t('To {model}', { model }) : models.failure ? t('No model') : t('Asking Pi for its models…')}
        </span>
        <ChevronDown />
      </button>
    {/snippet}
  </DropdownMenu.Trigger>
  <DropdownMenu.Content class="popup" strategy="fixed" align="start" side="top" sideOffset={4} preventScroll={false}>
    <div class="models">
      <DropdownMenu.RadioGroup value={model} onValueChange={(picked) => models.choose({ model: picked })}>
        {#each models.listed?.available ?? [] as value (value)}
          <DropdownMenu.RadioItem {value}>{@render item(value, value === model)}</DropdownMenu.RadioItem>
        {/each}
      </DropdownMenu.RadioGroup>
    </div>
    {#if model}<DropdownMenu.Separator />{/if}
    <DropdownMenu.CheckboxItem
      checked={models.chosen.value.extensions}
      onCheckedChange={(extensions) => models.choose({ extensions })}
    >
      {@render item(t('Load my Pi extensions, for their models'), models.chosen.value.extensions)}
    </DropdownMenu.CheckboxItem>
    <DropdownMenu.Item onSelect={() => models.load()}>{t('Look for models again')}</DropdownMenu.Item>
  </DropdownMenu.Content>
</DropdownMenu.Root>

<style>
  button {
    flex: 0 1 auto;
    gap: 2px;
    min-width: 0;
    padding-inline: 6px 4px;
  }
  .models {
    max-height: 240px;
    overflow: auto;
  }
</style>
