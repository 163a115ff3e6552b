<!-- The live figures, the size that is asked for, and the work that comes next. -->
<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import WandSparkles from '@lucide/svelte/icons/wand-sparkles';
  import { useDebounce } from 'runed';
  import { LIMITS } from '../../core/limits.ts';
  import type { Workbench } from '../draft/workbench.svelte.ts';
  import { commands } from '../state/commands.svelte.ts';
  import { t } from '../state/i18n.svelte.ts';
  import CommandButton from '../ui/CommandButton.svelte';
  import CommandItems from '../ui/CommandItems.svelte';
  import { formatTokens } from '../ui/format.ts';
  import Menu from '../ui/Menu.svelte';
  import SizeChange from '../ui/SizeChange.svelte';
  import SizeControl from './SizeControl.svelte';

  const { bench }: { bench: Workbench } = $props();
  const { editor, sizing, figures } = $derived(bench);

  const TYPING_MS = 600;
  const MENU = [
    ['compress.verbatim', 'compress.mode'],
    ['compress.anchor', 'compress.send', 'planner.ask'],
    ['compress.abort', 'compress.undoCommit'],
  ];

  let field: HTMLInputElement;
  const { before, after } = $derived(figures.outlook);
  const window = $derived(bench.timeline.value?.contextWindow);
  const basis = $derived(
    bench.timeline.value?.recorded
      ? t('Estimated from the usage that the provider recorded')
      : t('Estimated as characters ÷ 4, since no usage is recorded'),
  );

  const follow = useDebounce(() => sizing.size !== undefined && sizing.set(sizing.size, 'next'), TYPING_MS);

  function setNext(next: string): void {
    editor.edit((draft) => ({ ...draft, next }), 'next');
    void follow();
  }

  function onkeydown({ key, isComposing, ctrlKey, metaKey }: KeyboardEvent): void {
    if (key === 'Enter' && !isComposing && !ctrlKey && !metaKey) commands.run('compress.suggest');
  }

  commands.provide(() => [
    {
      id: 'compress.next',
      title: t('Say what comes next'),
      keys: ['i'],
      scope: '.workbench',
      run: () => field.select(),
    },
  ]);
</script>

<section class="row" aria-label={t('Context size')} aria-busy={!bench.isReady || sizing.isBusy || figures.isMeasuring}>
  <div class="figures" title={basis}>
    <SizeChange {before} {after} />
    <p class="caption figure">
      {window
        ? t('tokens, {percent}% of {window}', {
            percent: Math.round((after / window) * 100),
            window: formatTokens(window),
          })
        : t('tokens; the window is not known')}
    </p>
  </div>
  <SizeControl {bench} />
  <label class="next field row" title={t('A suggestion keeps more of what this names')}>
    <span class="faint">{t('Next I will')}</span>
    <input
      class="bare grow"
      bind:this={field}
      maxlength={LIMITS.titleChars}
      placeholder={t('add refunds to cart.ts')}
      bind:value={() => editor.draft.next, setNext}
      {onkeydown}
    />
  </label>
  <div class="tools buttons">
    <CommandButton id="compress.suggest" icon={WandSparkles} text={t('Suggest')} />
    <Menu icon={Ellipsis} label={t('Draft actions')}><CommandItems groups={MENU} /></Menu>
  </div>
</section>

<style>
  section {
    gap: 16px;
    padding: 6px 10px 6px 16px;
    border-bottom: 1px solid var(--line);
  }
  /* Its width is fixed, so that the control does not move under the pointer. */
  .figures {
    flex: none;
    width: 204px;
  }
  .next {
    flex: 0 1 clamp(200px, 24%, 420px);
    gap: 6px;
    padding-block: 0;
    white-space: nowrap;
  }
  input::placeholder {
    font-style: italic;
  }
  .tools {
    margin-left: -8px;
  }
  @container (width < 820px) {
    section {
      flex-wrap: wrap;
      row-gap: 0;
    }
    section > :global(.control) {
      flex-basis: calc(100% - 240px);
    }
    .next {
      flex: 1;
    }
  }
</style>
