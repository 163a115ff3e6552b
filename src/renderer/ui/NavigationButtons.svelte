<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import ArrowRight from '@lucide/svelte/icons/arrow-right';
  import PanelLeft from '@lucide/svelte/icons/panel-left';
  import CommandButton from './CommandButton.svelte';
</script>

<CommandButton id="view.library" icon={PanelLeft} />
<div class="buttons">
  <CommandButton id="go.back" icon={ArrowLeft} />
  <CommandButton id="go.forward" icon={ArrowRight} />
</div>
