<!-- Goes to a session, a label or the history of a file, or after `>` runs a command. -->
<script lang="ts">
  import Search from '@lucide/svelte/icons/search';
  import { flushSync, untrack } from 'svelte';
  import { SEARCH_LIMITS } from '../../core/library/query.ts';
  import { unquoted } from '../../core/typed-path.ts';
  import { backend } from '../state/backend.ts';
  import { Query } from '../state/query.svelte.ts';
  import { t } from '../state/i18n.svelte.ts';
  import { showModal } from '../ui/modal.ts';
  import Option from '../ui/Option.svelte';
  import { commandChoices, fileChoice, matching, placeChoices, type Choice } from './choices.ts';
  import { keyName } from '../ui/key-names.ts';

  const { start, onclose }: { start: string; onclose: () => void } = $props();

  let text = $state(untrack(() => start));
  const isCommand = $derived(text.startsWith('>'));
  const offered = $derived(isCommand ? untrack(commandChoices) : placeChoices());
  const files = new Query(() => {
    const isAsked = !isCommand && text.length > 2 && text.length <= SEARCH_LIMITS.queryChars;
    return isAsked ? backend.filesLike({ text: unquoted(text).replace(/^file:/, '') }) : undefined;
  });
  const choices = $derived.by(() => {
    const [named, paths] = [matching(offered, text.replace(/^>/, '')), (files.value ?? []).map(fileChoice)];
    const isPath = /[/\\]|\.\w+$/.test(text);
    return isPath ? [...paths, ...named] : [...named, ...paths];
  });
  let active = $derived.by(() => {
    void text;
    return 0;
  });

  function choose(choice: Choice | undefined): void {
    if (!choice) return;
    // The focus goes back first, so that the command can move it.
    flushSync(onclose);
    choice.run();
  }

  function steer(event: KeyboardEvent): void {
    if (event.isComposing || !['ArrowDown', 'ArrowUp', 'Enter'].includes(event.key)) return;
    event.preventDefault();
    if (event.key === 'Enter') return choose(choices[active]);
    active = (active + (event.key === 'ArrowUp' ? choices.length - 1 : 1)) % choices.length || 0;
  }
</script>

<dialog
  {@attach showModal}
  {onclose}
  aria-label={t('Command palette')}
  onpointerdown={(event) => {
    if (event.target === event.currentTarget) onclose();
  }}
>
  <label class="row faint">
    <Search />
    <input
      class="bare grow"
      role="combobox"
      aria-label={isCommand ? t('Command') : t('Session or label')}
      aria-expanded={choices.length > 0}
      aria-controls="palette-choices"
      aria-activedescendant={choices[active] && `palette-choice-${active}`}
      placeholder={t('Go to a session, a label or a file’s history, or type > for commands')}
      bind:value={text}
      onkeydown={steer}
      onfocus={({ currentTarget }) => currentTarget.setSelectionRange(text.length, text.length)}
    />
  </label>
  <div id="palette-choices" role="listbox" aria-label={t('Matches')} hidden={choices.length === 0}>
    {#each choices as choice, at (at)}
      <Option
        id="palette-choice-{at}"
        selected={at === active}
        onpointermove={() => (active = at)}
        onclick={() => choose(choice)}
      >
        <div class="row">
          <span class="clip">{choice.title}</span>
          <span class="detail caption clip">{choice.detail}</span>
          {#if choice.binding}<kbd>{keyName(choice.binding)}</kbd>{/if}
        </div>
      </Option>
    {/each}
  </div>
  {#if choices.length === 0}
    <p class="faint" role="status">
      {isCommand ? t('No command has those words.') : t('No title, label or file has those words.')}
    </p>
  {/if}
</dialog>

<style>
  dialog {
    width: 600px;
    margin-top: 12vh;
    background: var(--surface-raised);
  }
  label {
    padding: 0 16px;
    border-bottom: 1px solid var(--line);
  }
  input {
    height: 46px;
    font-size: 14px;
  }
  [role='listbox'] {
    max-height: min(396px, 60vh);
  }
  .detail {
    flex: 1 0 90px;
  }
  p {
    padding: 16px;
  }
</style>
