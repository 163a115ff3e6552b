<!-- What is picked, the message that it makes, and the two places where that can go. -->
<script lang="ts">
  import ShoppingBasket from '@lucide/svelte/icons/shopping-basket';
  import { PROFILES } from '../../core/agents/agents.ts';
  import { carriedMessage } from '../../core/carry/tray.ts';
  import { PI_RESERVE_TOKENS } from '../../core/change/size-reply.ts';
  import { sumOf } from '../../core/figures.ts';
  import { LIMITS } from '../../core/limits.ts';
  import PiNotice from '../companion/PiNotice.svelte';
  import { backend } from '../state/backend.ts';
  import { commands } from '../state/commands.svelte.ts';
  import { t } from '../state/i18n.svelte.ts';
  import { navigation } from '../state/navigation.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import { Submission } from '../state/submission.svelte.ts';
  import { tray } from '../state/tray.svelte.ts';
  import LongText from '../transcript/LongText.svelte';
  import CommandButton from '../ui/CommandButton.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import Empty from '../ui/Empty.svelte';
  import { formatTokens } from '../ui/format.ts';
  import { graftOnto, roomIn } from './graft.ts';
  import StartDialog from './StartDialog.svelte';
  import TrayList from './TrayList.svelte';

  const { onclose }: { onclose: () => void } = $props();

  /** Ordering and removing need no second reading. */
  const read = new Query(() => backend.readTray({}));
  const items = $derived(tray.items.flatMap(({ key }) => read.value?.find((item) => item.key === key) ?? []));
  const carried = $derived(items.filter((item) => 'text' in item));
  const text = $derived(carriedMessage(carried));
  const isTooLong = $derived(text.length > LIMITS.summaryChars);
  const isReady = $derived(carried.length > 0 && !isTooLong);

  const { session } = $derived(navigation);
  const room = $derived(session && roomIn(session));
  const tokens = $derived(room ? Math.ceil((text.length / 4) * room.ratio) : sumOf(carried, (item) => item.tokens));
  const submission = new Submission();
  let isStarting = $state(false);

  commands.provide(() =>
    [
      {
        id: 'tray.graft',
        title: t('Graft onto this session'),
        keys: ['$mod+Enter'],
        enabled: () => isReady && session !== undefined,
        run: () => session && submission.run(() => graftOnto(session, carried[0].title, text), onclose),
      },
      {
        id: 'tray.start',
        title: t('Start a new session…'),
        keys: ['n'],
        enabled: () => isReady,
        run: () => (isStarting = true),
      },
      {
        id: 'tray.empty',
        title: t('Empty the tray'),
        keys: ['Shift+Delete'],
        enabled: () => tray.items.length > 0,
        run: () => backend.removeFromTray({ keys: tray.items.map(({ key }) => key) }),
      },
    ].map((command) => ({ ...command, scope: 'dialog:has(.tray-list)' })),
  );
</script>

<Dialog title={t('Carry over')} width="1040px" height="80vh" {onclose}>
  {#if read.error}
    <Empty title={t('The tray cannot be read')} error={read.error} />
  {:else if !read.value}
    <Empty busy title={t('Working out what the model will get…')} />
  {:else if items.length === 0}
    <Empty
      icon={ShoppingBasket}
      title={t('The tray is empty')}
      text={t('Select a turn, a block or a branch’s summary in any session, and press Y to add it.')}
    />
  {:else}
    <div class="sides grow">
      <TrayList {items} {onclose} />
      <section class="column" aria-label={t('What the model gets')}>
        <div class="bar low">
          <h3 class="grow">{t('What the model gets')}</h3>
          <span class="caption figure">
            {t('One message of about {tokens} tokens', { tokens: formatTokens(tokens) })}
          </span>
        </div>
        <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
        <div class="text grow" tabindex="0">
          {#if carried.length > 0}<LongText {text} height="100%" />{/if}
        </div>
      </section>
    </div>
    {#if isTooLong}
      <p class="notice wide tone-danger" role="alert">
        {t('This is over the limit of {limit} characters. Remove some of it.', {
          limit: LIMITS.summaryChars.toLocaleString('en'),
        })}
      </p>
    {:else if room?.window && room.size + tokens > room.window - PI_RESERVE_TOKENS}
      <p class="notice wide tone-draft">
        {t(
          'With this, the open session nears or passes its window of {window} tokens. Compress it first, or start a new session.',
          { window: formatTokens(room.window) },
        )}
      </p>
    {/if}
    {#if submission.failure}<p class="notice wide tone-danger" role="alert">{submission.failure}</p>{/if}
  {/if}
  {#snippet footer()}
    <CommandButton id="tray.empty" />
    <div class="target grow">
      {#if session && room && isReady}
        <PiNotice session={session.handle}>
          <span class="caption">
            {t('It goes where {agent} resumes: {before} → {after} tokens.', {
              agent: PROFILES[session.agent].name,
              before: formatTokens(room.size),
              after: formatTokens(room.size + tokens),
            })}
          </span>
        </PiNotice>
      {/if}
    </div>
    <CommandButton id="tray.start" class={{ primary: !session }} />
    {#if session}<CommandButton id="tray.graft" class="primary" />{/if}
  {/snippet}
</Dialog>
{#if isStarting}
  <StartDialog {text} title={carried[0].title} onclose={() => (isStarting = false)} ondone={onclose} />
{/if}

<style>
  .sides {
    display: grid;
    grid-template: minmax(0, 1fr) / min(360px, 42%) minmax(0, 1fr);
  }
  section {
    border-left: 1px solid var(--line);
    background: var(--surface-side);
  }
  .text {
    padding: 8px 6px;
    overflow-y: auto;

    :global(pre) {
      margin: 0;
      padding: 0 10px;
      font: 12px/1.55 var(--mono);
      white-space: pre-wrap;
      overflow-wrap: anywhere;
    }
  }
  .target {
    text-align: right;
  }
</style>
