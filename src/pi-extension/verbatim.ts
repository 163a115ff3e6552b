import type {
  ExtensionAPI,
  ExtensionCommandContext,
  ExtensionContext,
  SessionBeforeCompactEvent,
} from '@earendil-works/pi-coding-agent';
import { randomUUID } from 'node:crypto';
import * as v from 'valibot';
import { Targets } from '../core/change/change.ts';
import { planChange } from '../core/change/plan.ts';
import type { Context } from '../core/context/context.ts';
import { gaugeOf, usageOf } from '../core/context/gauge.ts';
import { compactCount, sumOf } from '../core/figures.ts';
import { format, reasonOf, refuse } from '../core/phrase.ts';
import { CUSTOM, type DeletionRecord, type Entry } from '../core/session/entry.ts';
import { isUnsent } from '../core/session/message.ts';
import { planDeletions } from '../core/suggest/verbatim.ts';
import { compactsAutomatically } from '../main/companion/channel.ts';
import { branchOf, contextOf, editorOf } from './branch.ts';
import { askListeners, tellListeners, type Trigger } from './hooks.ts';

/** Shares of Pi's threshold: where deletion aims, and above which Pi would only compact again at once. */
const AIM = 0.5;
const ENOUGH = 0.9;

/** In tokens to free. */
interface Goal {
  wanted: number;
  needed: number;
}

/** Checks and saves a deletion as the app would. It refuses, with nothing written, if that frees too little. */
async function compactVerbatim(
  pi: ExtensionAPI,
  ctx: ExtensionContext,
  trigger: Trigger,
  goalFor: (context: Context) => Goal,
  signal?: AbortSignal,
): Promise<'saved' | 'cancelled'> {
  const editor = editorOf(ctx) ?? refuse('Verbatim compaction needs Pi 0.87 or later.');
  const verdict = await askListeners(pi, trigger, contextOf(branchOf(ctx)));
  if (verdict?.cancel || signal?.aborted) return 'cancelled';

  // Listeners take time, and what they saw was a copy.
  const context = contextOf(branchOf(ctx));
  const { mode } = trigger;
  const gauge = gaugeOf(context);
  const size = usageOf(gauge, context.items);
  const { wanted, needed } = goalFor(context);
  const supplied = verdict?.deletionRequest && v.safeParse(Targets, verdict.deletionRequest.deletions);
  if (supplied && !supplied.success) refuse('An extension supplied a malformed deletion request.');
  const deletions = supplied
    ? supplied.output
    : planDeletions(context, { mode, targetTokens: size - wanted }).deletions;
  if (deletions.length === 0) {
    if (supplied) refuse('The deletion request is empty.');
    refuse('Nothing here can be deleted.');
  }

  const { entries, contexts } = planChange(
    context.session,
    { kind: 'commit', anchor: context.session.skeleton.ids[context.leaf], ranges: [], deletions, mode },
    { batch: randomUUID(), now: new Date().toISOString(), newId: randomUUID },
  );
  const after = usageOf(gauge, contexts?.after.items ?? context.items);
  if (size - after < needed) {
    refuse('Deletion frees about {freed} tokens of the {needed} needed.', {
      freed: compactCount(size - after),
      needed: compactCount(needed),
    });
  }

  let result: DeletionRecord | undefined;
  let entryId = '';
  for (const entry of entries) {
    if (entry.type === 'context_edit') editor.appendContextEdit(entry.targetId, entry.replacement as never);
    else if (entry.type === 'label') pi.setLabel(entryId, entry.label);
    else if (entry.type === 'custom') {
      result = entry.data as DeletionRecord;
      pi.appendEntry(entry.customType, { ...result, reason: trigger.reason });
      entryId = ctx.sessionManager.getLeafId() as string;
    }
  }
  ctx.ui.notify(`Compacted verbatim: about ${compactCount(size)} → ${compactCount(after)} tokens.`, 'info');
  tellListeners(pi, { ...trigger, result: result as DeletionRecord, entryId, fromExtension: Boolean(supplied) });
  return 'saved';
}

export async function compactByCommand(pi: ExtensionAPI, ctx: ExtensionCommandContext, share: number): Promise<void> {
  await ctx.waitForIdle();
  const goalFor = (context: Context): Goal => ({
    wanted: sumOf(context.items, gaugeOf(context).tokensOf) * share,
    needed: 0,
  });
  try {
    const outcome = await compactVerbatim(pi, ctx, { reason: 'manual', mode: 'standard' }, goalFor);
    if (outcome === 'cancelled') ctx.ui.notify('Another extension cancelled the compaction.', 'warning');
  } catch (error) {
    if (await ctx.ui.confirm(format(reasonOf(error)), 'Let Pi write a summary instead?')) ctx.compact();
  }
}

/** Whether the request that followed the latest deletion on overflow has yet to succeed. */
function hasTriedOverflow(branch: Entry[]): boolean {
  const latest = branch.findLast((entry) =>
    entry.type === 'message'
      ? entry.message.role === 'assistant' && !isUnsent(entry.message)
      : entry.type === 'custom' && entry.customType === CUSTOM.deletion,
  );
  return latest?.type === 'custom' && (latest.data as Partial<Trigger> | undefined)?.reason === 'overflow';
}

function goalOf({ reason, preparation }: SessionBeforeCompactEvent, window: number): Goal {
  const threshold = window - preparation.settings.reserveTokens;
  // A request that overflowed was at least a window long, whatever the estimate says.
  const size = Math.max(preparation.tokensBefore, reason === 'overflow' ? window : threshold);
  return { wanted: size - threshold * AIM, needed: size - threshold * ENOUGH };
}

/** Takes the place of Pi's automatic summary, which goes ahead whenever deletion does not. */
export function compactAutomatically(pi: ExtensionAPI): void {
  let owesRetry = false;

  pi.on('session_before_compact', async (event, ctx) => {
    const { reason, willRetry, signal } = event;
    if (reason === 'manual' || !ctx.model || !compactsAutomatically()) return {};
    if (reason === 'overflow' && hasTriedOverflow(branchOf(ctx))) return {};
    const mode = reason === 'overflow' ? 'critical_overflow' : 'standard';
    const goal = goalOf(event, ctx.model.contextWindow);
    try {
      const outcome = await compactVerbatim(pi, ctx, { reason, mode }, () => goal, signal);
      owesRetry = outcome === 'saved' && willRetry;
      return { cancel: true };
    } catch (error) {
      ctx.ui.notify(`${format(reasonOf(error))} Pi's own compaction goes ahead.`, 'warning');
      return {};
    }
  });

  // Pi retries only after its own compaction. It allows one recovery for a prompt, so this cannot loop.
  pi.on('agent_start', () => void (owesRetry = false));
  pi.on('agent_before_settle', () => {
    const retries = owesRetry;
    owesRetry = false;
    return retries ? { continue: true } : undefined;
  });
}
