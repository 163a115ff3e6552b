<script lang="ts">
  import { commands } from '../state/commands.svelte.ts';
  import { t } from '../state/i18n.svelte.ts';
  import { navigation } from '../state/navigation.svelte.ts';
  import Dialog from '../ui/Dialog.svelte';
  import { keyName } from '../ui/key-names.ts';
  import { groupOf } from './groups.ts';

  const { onclose }: { onclose: () => void } = $props();
  const withKeys = $derived(commands.all.filter(({ keys }) => keys?.length));
</script>

<Dialog title={t('Keyboard shortcuts')} width="1040px" height="720px" {onclose}>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
  <div class="sheet" tabindex="0" role="region" aria-label={t('Shortcuts')}>
    <p class="faint">
      {navigation.session
        ? t('Keys without Ctrl or ⌘, and those of the tree filter, act on the pane that has the focus. F6 moves it.')
        : t('Open a session to see the keys of its tree and transcript too.')}
    </p>
    <div class="groups">
      {#each Map.groupBy(withKeys, groupOf) as [group, members] (group)}
        <section>
          <h3>{group}</h3>
          <dl>
            {#each members as { id, title, keys = [] } (id)}
              <div class="row">
                <dt class="soft grow">{title}</dt>
                <dd><kbd>{keyName(keys[0])}</kbd></dd>
              </div>
            {/each}
          </dl>
        </section>
      {/each}
    </div>
  </div>
</Dialog>

<style>
  .sheet {
    padding: 12px 16px;
    overflow-y: auto;
    outline: none;
  }
  .groups {
    margin-top: 14px;
    columns: 280px;
    column-gap: 36px;
  }
  section {
    padding-bottom: 18px;
    break-inside: avoid;
  }
  h3 {
    margin-bottom: 4px;
    padding-bottom: 4px;
    border-bottom: 1px solid var(--line);
  }
  dt {
    padding: 3px 0;
  }
</style>
