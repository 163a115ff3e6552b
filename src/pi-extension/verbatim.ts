import type { ExtensionAPI, ExtensionCommandContext, ExtensionContext } from '@earendil-works/pi-coding-agent';
import { randomUUID } from 'node:crypto';
import * as v from 'valibot';
import { Targets } from '../core/change/change.ts';
import { planChange } from '../core/change/plan.ts';
import { analysisOf } from '../core/context/analysis.ts';
import type { Context } from '../core/context/context.ts';
import { compactCount } from '../core/figures.ts';
import { format, reasonOf, refuse } from '../core/phrase.ts';
import { CUSTOM, type DeletionRecord, type Entry } from '../core/session/entry.ts';
import { planDeletions } from '../core/suggest/verbatim.ts';
import { appendNow, closingIdOf, tellSize } from './append.ts';
import { branchOf, contextOf, editorOf } from './branch.ts';
import { askListeners, tellListeners, type Trigger } from './hooks.ts';

/** In tokens to free. */
export interface Goal {
  wanted: number;
  needed: number;
}

/** A change that has been checked, and is yet to be handed to Pi. */
export interface Compaction {
  entries: Entry[];
  /** Labels it and tells of it, once Pi has written it. */
  announce(ctx: ExtensionContext): void;
}

/** Plans a deletion as the app would. It refuses if that frees too little, and gives nothing if it is cancelled. */
export async function planCompaction(
  pi: ExtensionAPI,
  ctx: ExtensionContext,
  trigger: Trigger,
  goalFor: (context: Context) => Goal,
  signal?: AbortSignal,
): Promise<Compaction | undefined> {
  if (!editorOf(ctx)) refuse('Verbatim compaction needs Pi 0.87 or later.');
  const verdict = await askListeners(pi, trigger, contextOf(branchOf(ctx)));
  if (verdict?.cancel || signal?.aborted) return undefined;

  // Listeners take time, and what they saw was a copy.
  const context = contextOf(branchOf(ctx));
  const { mode } = trigger;
  const { size } = analysisOf(context);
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

  const batch = randomUUID();
  const { entries, contexts } = planChange(
    context.session,
    { kind: 'commit', anchor: context.session.skeleton.ids[context.leaf], ranges: [], deletions, mode },
    { batch, now: new Date().toISOString(), newId: randomUUID, inPi: true },
  );
  const after = analysisOf(contexts?.after ?? context).size;
  if (size - after < needed) {
    refuse('Deletion frees about {freed} tokens of the {needed} needed.', {
      freed: compactCount(size - after),
      needed: compactCount(needed),
    });
  }

  const announce = (now: ExtensionContext): void => {
    const entryId = closingIdOf(now, batch);
    if (entryId === undefined) return;
    const record = entries.find((entry) => entry.type === 'custom' && entry.customType === CUSTOM.deletion);
    const { data: result } = record as { data: DeletionRecord };
    pi.setLabel(entryId, entries.find((entry) => entry.type === 'label')?.label);
    now.ui.notify(`Compacted verbatim: about ${compactCount(size)} → ${compactCount(after)} tokens.`, 'info');
    tellListeners(pi, { ...trigger, result, entryId, fromExtension: Boolean(supplied) });
  };
  return { entries, announce };
}

export async function compactByCommand(pi: ExtensionAPI, ctx: ExtensionCommandContext, share: number): Promise<void> {
  await ctx.waitForIdle();
  const goalFor = (context: Context): Goal => ({
    wanted: analysisOf(context).tokensIn(context.items) * share,
    needed: 0,
  });
  try {
    const compaction = await planCompaction(pi, ctx, { reason: 'manual', mode: 'standard' }, goalFor);
    if (!compaction) return ctx.ui.notify('Another extension cancelled the compaction.', 'warning');
    appendNow(pi, ctx, compaction.entries);
    compaction.announce(ctx);
    tellSize(ctx);
  } catch (error) {
    if (await ctx.ui.confirm(format(reasonOf(error)), 'Let Pi write a summary instead?')) ctx.compact();
  }
}
