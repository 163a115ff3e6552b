<script lang="ts">
  import PanelLeft from '@lucide/svelte/icons/panel-left';
  import CommandButton from '../ui/CommandButton.svelte';
</script>

<CommandButton id="view.library" icon={PanelLeft} />
