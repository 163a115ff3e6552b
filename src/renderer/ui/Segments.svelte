<!-- A row of exclusive choices, each a value with its title. -->
<script lang="ts" generics="Value">
  type Props = { label?: string; options: readonly (readonly [Value, string])[]; value: Value };
  let { label, options, value = $bindable() }: Props = $props();
</script>

<div class="segments" role="group" aria-label={label}>
  {#each options as [option, title] (option)}
    <button type="button" aria-pressed={option === value} onclick={() => (value = option)}>{title}</button>
  {/each}
</div>
