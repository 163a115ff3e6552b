/** Takes the place of Pi's automatic summary, which goes ahead whenever ours does not. */
import type { ExtensionAPI, ExtensionContext, TurnEndEvent } from '@earendil-works/pi-coding-agent';
import { PI_RESERVE_TOKENS } from '../core/change/size-reply.ts';
import { format, reasonOf } from '../core/phrase.ts';
import { compactsAutomatically } from '../main/companion/channel.ts';
import { appendNow, draftsOf, tellSize } from './append.ts';
import { editorOf } from './branch.ts';
import type { Trigger } from './hooks.ts';
import { planCompaction, type Compaction, type Goal } from './verbatim.ts';

/** Shares of Pi's threshold: where a compaction aims, and above which Pi would only compact again at once. */
const AIM = 0.5;
const ENOUGH = 0.9;

function goalOf(size: number, threshold: number): Goal {
  return { wanted: size - threshold * AIM, needed: size - threshold * ENOUGH };
}

/** What Pi keeps free of the window, or nothing if it does not compact. Its hooks tell that only once it has begun to. */
function reserveOf(pi: ExtensionAPI, { model }: ExtensionContext): number | undefined {
  // The first versions with `turn_end` entries lack `getSettings`.
  const settings = (pi as Partial<ExtensionAPI>).getSettings?.();
  if (!settings || !model || settings.compaction?.enabled === false) return undefined;
  const own = settings.compaction?.modelOverrides?.[`${model.provider}/${model.id}`];
  return own?.reserveTokens ?? settings.compaction?.reserveTokens ?? PI_RESERVE_TOKENS;
}

/** `declined` leaves it to Pi. */
type Attempt = Compaction | 'cancelled' | 'declined';

export function compactAutomatically(pi: ExtensionAPI): void {
  let isRunning = false;
  /** What `turn_end` has just decided, which then holds for Pi's own check of the same context. */
  let decided: 'cancelled' | 'declined' | undefined;
  /** Whether no request has succeeded since a compaction on overflow. */
  let hasTriedOverflow = false;
  let beforeRetry: Compaction | undefined;
  let handedOver: Compaction | undefined;

  async function attempt(
    ctx: ExtensionContext,
    reason: Trigger['reason'],
    goal: Goal,
    signal?: AbortSignal,
  ): Promise<Attempt> {
    const mode = reason === 'overflow' ? 'critical_overflow' : 'standard';
    try {
      return (await planCompaction(pi, ctx, { reason, mode }, () => goal, signal)) ?? 'cancelled';
    } catch (error) {
      ctx.ui.notify(`${format(reasonOf(error))} Pi's own compaction goes ahead.`, 'warning');
      return 'declined';
    }
  }

  function announce(ctx: ExtensionContext): void {
    handedOver?.announce(ctx);
    handedOver = undefined;
  }

  /** What to free, if the turn that has ended took the context past Pi's threshold. */
  function excessAfter({ outcome, entries, message }: TurnEndEvent, ctx: ExtensionContext): Goal | undefined {
    // Pi takes a reply that was cut off for an overflow, and asks for a compaction itself.
    if (message.role === 'assistant' && message.stopReason === 'length') return undefined;
    // Another extension's entries would come between the context that is planned for and the plan.
    if (outcome !== 'completed' || entries.length > 0 || !editorOf(ctx) || !compactsAutomatically()) return undefined;
    const { tokens, contextWindow = 0 } = ctx.getContextUsage() ?? {};
    const reserve = reserveOf(pi, ctx);
    if (!tokens || reserve === undefined || tokens <= contextWindow - reserve) return undefined;
    return goalOf(tokens, contextWindow - reserve);
  }

  pi.on('turn_end', async (event, ctx) => {
    decided = undefined;
    if (event.outcome === 'completed') hasTriedOverflow = false;
    const goal = excessAfter(event, ctx);
    const result = goal && (await attempt(ctx, 'threshold', goal, ctx.signal));
    if (typeof result !== 'object') {
      decided = result;
      return undefined;
    }
    handedOver = result;
    return { entries: draftsOf(result.entries) };
  });

  // Pi also compacts where no turn ends: on an overflow, and before the first request of a prompt.
  pi.on('session_before_compact', async ({ reason, willRetry, signal, preparation }, ctx) => {
    announce(ctx);
    if (reason === 'manual' || !ctx.model || !compactsAutomatically()) return {};
    if (reason === 'threshold' && decided) return { cancel: decided === 'cancelled' };
    if (reason === 'overflow' && hasTriedOverflow) return {};
    const window = ctx.model.contextWindow;
    const threshold = window - preparation.settings.reserveTokens;
    // A request that overflowed was at least a window long, whatever the estimate says.
    const size = Math.max(preparation.tokensBefore, reason === 'overflow' ? window : threshold);
    const result = await attempt(ctx, reason, goalOf(size, threshold), signal);
    if (typeof result !== 'object') return { cancel: result === 'cancelled' };

    hasTriedOverflow = reason === 'overflow';
    if (isRunning && willRetry) {
      beforeRetry = result;
    } else {
      appendNow(pi, ctx, result.entries);
      result.announce(ctx);
    }
    return { cancel: true };
  });

  // Pi retries only after its own compaction. It allows one recovery for a prompt, so this cannot loop.
  pi.on('agent_before_settle', ({ entries }) => {
    if (!beforeRetry) return undefined;
    handedOver = beforeRetry;
    beforeRetry = undefined;
    return { entries: [...entries, ...draftsOf(handedOver.entries)], continue: true };
  });

  pi.on('turn_start', (_, ctx) => {
    isRunning = true;
    announce(ctx);
  });
  pi.on('agent_settled', (_, ctx) => {
    isRunning = false;
    decided = undefined;
    beforeRetry = undefined;
    announce(ctx);
    tellSize(ctx);
  });
}
