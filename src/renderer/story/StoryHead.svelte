<!-- The branch being read in a few words and figures. -->
<script lang="ts">
  import { sumOf } from '../../core/figures.ts';
  import { FULL_SHARE } from '../../core/library/attention.ts';
  import { Kind } from '../../core/session/skeleton.ts';
  import { endingAt, type Ending } from '../../core/story/ending.ts';
  import { bytesIn } from '../../core/story/tale.ts';
  import { backend } from '../state/backend.ts';
  import { commands } from '../state/commands.svelte.ts';
  import { plural, t } from '../state/i18n.svelte.ts';
  import { navigation } from '../state/navigation.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import { estimatorOf } from '../state/sizes.ts';
  import type { TreeState } from '../tree/tree-state.svelte.ts';
  import { countOfMisses, priceOfMisses } from '../tree/words.ts';
  import { formatCost, formatTokens } from '../ui/format.ts';

  const { tree, onpick }: { tree: TreeState; onpick: () => void } = $props();
  const { session, story } = $derived(tree);
  const { view, leaf, skeleton } = $derived(session);
  const { bill } = $derived(story);

  /** Counting the files of a longer branch is left to the Changes tab. */
  const COUNTED_BYTES = 4 << 20;
  const PAUSE_MS = 200;

  const goal = new Query(() => backend.goal({ view, leaf }), { early: true });
  const lastTurn = $derived.by(() => {
    const reply = session.branch.findLast((entry) => skeleton.kind[entry] <= Kind.toolResult);
    return reply === undefined
      ? undefined
      : story.wordsOf({ first: story.turns.node[story.turns.rowOf[reply]], last: reply });
  });
  // These two wait for the words on screen.
  let hasWords = $state(false);
  $effect(() => {
    if (lastTurn) hasWords = true;
  });
  const modelWindow = new Query(() => (hasWords ? backend.modelWindow({ view, leaf }) : undefined));
  const changes = new Query(async () => {
    const asked = { view, leaf };
    if (!hasWords) return undefined;
    // A live session is counted when it pauses.
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    const isWorthIt = session.leaf === asked.leaf && bytesIn(session.skeleton, session.branch) <= COUNTED_BYTES;
    return isWorthIt ? backend.changes(asked) : undefined;
  });

  const endings: Record<Ending, { text: string; tone: string }> = $derived({
    reply: { text: t('Ended in a reply'), tone: 'accent' },
    error: { text: t('Ended in an error'), tone: 'danger' },
    stopped: { text: t('The last reply was stopped'), tone: 'draft' },
    interrupted: { text: t('Breaks off among tool calls'), tone: 'draft' },
    unanswered: { text: t('The last prompt has no reply'), tone: 'draft' },
    empty: { text: t('Nothing has been said yet'), tone: 'plain' },
  });
  const ending = $derived(endings[endingAt(skeleton, leaf)]);
  const size = $derived(estimatorOf(session).size);
  const share = $derived(modelWindow.value ? size / modelWindow.value : undefined);
  const parts = $derived([
    { name: 'new', title: t('new input'), cost: bill.newInput },
    { name: 'cached', title: t('cached'), cost: bill.cachedInput },
    { name: 'output', title: t('output'), cost: bill.output },
  ]);
  const wholeCost = $derived(story.turns.cost.reduce((sum, cost) => sum + cost, 0));
  const pauses = $derived(bill.misses.filter(({ cause }) => cause === 'pause'));
  const missTitle = $derived(
    t(
      'Paid for as new although it had been sent before. After a pause: {count}, costing {price}. Click for the next.',
      {
        count: pauses.length,
        price: priceOfMisses(pauses),
      },
    ),
  );

  function goToMiss(): void {
    const { rowOf } = tree.outline;
    const entries = bill.misses.map(({ request }) => request.entry);
    session.select(entries.find((entry) => rowOf[entry] > tree.row) ?? entries[0]);
    onpick();
  }

  commands.provide(() => [
    {
      id: 'tree.nextMiss',
      title: t('Go to the next cache miss'),
      keys: ['m'],
      scope: '.tree-pane',
      enabled: () => bill.misses.length > 0,
      run: goToMiss,
    },
  ]);
</script>

<section class="head" aria-label={t('The story in short')}>
  <div class="words column">
    <p class="goal medium clamp" aria-busy={goal.value === undefined && !goal.error} title={goal.value}>
      <span class="caption">{t('Goal')}</span>
      {goal.value}
    </p>
    <div class="row">
      <span class="chip tone-{ending.tone}">{ending.text}</span>
      <span class="faint clip grow last" title={lastTurn?.outcome}>{lastTurn?.outcome}</span>
    </div>
  </div>
  <div class="figures column context">
    <div class="row">
      <strong class="figure">{formatTokens(size)}</strong>
      <span class="caption figure grow">
        {modelWindow.value ? t('of {tokens}', { tokens: formatTokens(modelWindow.value) }) : t('tokens in context')}
      </span>
      {#if share !== undefined}<span class="caption figure">{Math.round(share * 100)}%</span>{/if}
    </div>
    <div class={['meter', { unknown: share === undefined }]}>
      <span class={share && share >= FULL_SHARE ? 'full' : 'used'} style:width="{Math.min(share ?? 0, 1) * 100}%"
      ></span>
    </div>
    <div class="caption figure">
      {plural(story.promptsOnBranch, '{count} turn', '{count} turns')}
      {#if changes.value?.files.length}
        · <button class="link" onclick={() => (navigation.tab = 'changes')}>
          {plural(changes.value.files.length, '{count} file changed', '{count} files changed')}
        </button>
      {/if}
    </div>
  </div>
  {#if bill.total > 0 || bill.misses.length > 0}
    <div class="figures column">
      <div class="row">
        <strong class="figure">{bill.total > 0 ? formatCost(bill.total) : t('No price')}</strong>
        <span class="caption figure grow">
          {#if wholeCost > bill.total + 0.01}{t('of {cost} in all', { cost: formatCost(wholeCost) })}{/if}
        </span>
        {#if bill.misses.length > 0}
          <button class="chip tone-draft figure" title={missTitle} onclick={goToMiss}>
            {countOfMisses(bill.misses)} · {priceOfMisses(bill.misses)}
          </button>
        {/if}
      </div>
      {#if bill.total > 0}
        <div class="meter">
          {#each parts as { name, cost } (name)}
            <span class={name} style:flex={cost / sumOf(parts, (part) => part.cost)}></span>
          {/each}
        </div>
        <div class="row caption figure">
          {#each parts as { name, title, cost } (name)}<span>
              <i class={name}></i>{formatCost(cost)}
              {title}
            </span>{/each}
        </div>
      {/if}
    </div>
  {/if}
</section>

<style>
  .head {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    gap: 10px 28px;
    width: 100%;
    max-width: 1480px;
    margin: 0 auto;
    padding: 14px 18px 8px;
  }
  .words {
    flex: 1 1 280px;
    justify-content: space-between;
    gap: 5px;
  }
  .goal {
    --lines: 2;
    height: 38px;
    font-size: 13.5px;
    line-height: 19px;
  }
  .goal > .caption {
    margin-right: 4px;
  }
  .last {
    font-size: 12px;
  }
  .figures {
    flex: none;
    justify-content: space-between;
    gap: 6px;
  }
  .context {
    min-width: 160px;
  }
  .figures > .row:first-child {
    align-items: baseline;
    gap: 6px;
  }
  strong {
    font-size: 17px;
    line-height: 22px;
  }
  .meter {
    gap: 2px;
  }
  .unknown {
    visibility: hidden;
  }
  i {
    display: inline-block;
    width: 7px;
    height: 7px;
    margin-right: 4px;
    border-radius: 2px;
  }
  .used,
  .output {
    background: var(--accent);
  }
  .full {
    background: var(--draft-mark);
  }
  .new {
    background: var(--text-soft);
  }
  .cached {
    background: var(--mass);
  }
  .link {
    text-decoration: underline;
    text-decoration-color: var(--line-strong);
    text-underline-offset: 3px;
  }
</style>
