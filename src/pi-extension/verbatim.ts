import type { ExtensionAPI, ExtensionCommandContext, ExtensionContext } from '@earendil-works/pi-coding-agent';
import { randomUUID } from 'node:crypto';
import * as v from 'valibot';
import { Commit, isEmptyPlan, Targets } from '../core/change/change.ts';
import { planChange } from '../core/change/plan.ts';
import { analysisOf } from '../core/context/analysis.ts';
import type { Context } from '../core/context/context.ts';
import { deletablesOf } from '../core/deletion/deletable.ts';
import { protectedIdsIn, statsOf } from '../core/deletion/validate.ts';
import { compactCount } from '../core/figures.ts';
import { format, reasonOf, refuse } from '../core/phrase.ts';
import { CUSTOM, type DeletionRecord, type Entry } from '../core/session/entry.ts';
import { notesOn, Suggester, type Suggestion } from '../core/suggest/suggester.ts';
import { readKeepRules } from '../main/system/keep-rules.ts';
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

/** What listeners are told. Its stats are of the whole change, summaries included. */
function recordOf(before: Context, after: Context, entries: Entry[], { mode }: Trigger): DeletionRecord {
  const saved = entries.find((entry) => entry.type === 'custom' && entry.customType === CUSTOM.deletion);
  const [earlier, later] = [before, after].map(({ items }) => items.map(({ message }) => message));
  const { data } = (saved ?? {}) as { data?: DeletionRecord };
  return {
    deletedTargets: [],
    protectedEntryIds: protectedIdsIn(deletablesOf(before, mode)),
    ...data,
    stats: statsOf(earlier, later),
  };
}

/** What the goal allows, the gentlest first. The model has yet to read the latest results, so those stay if they can. */
function suggestionFor(context: Context, { reason, mode }: Trigger, { wanted, needed }: Goal): Suggestion {
  const suggester = new Suggester(context, { mode, keep: readKeepRules(), inPi: true });
  const { size, atoms } = analysisOf(context);
  if (reason === 'manual') return suggester.plan(size - wanted);

  const kept = atoms.at(-1)?.items.map(({ id }) => id);
  const gentle = suggester.plan(size - wanted, { kept }, { sparesProse: true });
  if (size - gentle.tokens >= needed) return gentle;
  const sparing = suggester.plan(size - (wanted + needed) / 2, {}, { sparesProse: true });
  return size - sparing.tokens >= needed ? sparing : suggester.plan(size - wanted);
}

/** Plans a commit as the app would. It refuses if that frees too little, and gives nothing if it is cancelled. */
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
  const goal = goalFor(context);
  const supplied = verdict?.deletionRequest && v.safeParse(Targets, verdict.deletionRequest.deletions);
  if (supplied && !supplied.success) refuse('An extension supplied a malformed deletion request.');
  const suggestion = supplied ? undefined : suggestionFor(context, trigger, goal);
  const { ranges = [], trims, deletions = supplied?.output } = suggestion ?? {};
  const anchor = context.session.skeleton.ids.of(context.leaf);
  const change = v.parse(Commit, { kind: 'commit', anchor, ranges, deletions, trims, mode });
  if (isEmptyPlan(change)) {
    if (supplied) refuse('The deletion request is empty.');
    refuse('There is nothing here to take.');
  }

  const batch = randomUUID();
  const { entries, contexts } = planChange(context.session, change, {
    batch,
    now: new Date().toISOString(),
    newId: randomUUID,
    inPi: true,
  });
  const after = analysisOf(contexts?.after ?? context).size;
  if (size - after < goal.needed) {
    refuse('Verbatim compaction frees about {freed} tokens of the {needed} needed.', {
      freed: compactCount(size - after),
      needed: compactCount(goal.needed),
    });
  }

  const result = recordOf(context, contexts?.after ?? context, entries, trigger);
  const notes =
    suggestion && (trigger.reason === 'manual' || suggestion.shortensProse)
      ? notesOn(suggestion, size - goal.wanted, size)
      : [];
  const announce = (now: ExtensionContext): void => {
    const entryId = closingIdOf(now, batch);
    if (entryId === undefined) return;
    pi.setLabel(entryId, entries.find((entry) => entry.type === 'label')?.label);
    const done = `Compacted verbatim: about ${compactCount(size)} → ${compactCount(after)} tokens.`;
    now.ui.notify([done, ...notes.map((note) => format(note))].join(' '), 'info');
    tellListeners(pi, { ...trigger, result, entryId, fromExtension: Boolean(supplied) });
  };
  return { entries, announce };
}

export async function compactByCommand(pi: ExtensionAPI, ctx: ExtensionCommandContext, share: number): Promise<void> {
  await ctx.waitForIdle();
  const goalFor = (context: Context): Goal => ({
    wanted: analysisOf(context).tokensIn(context.items.filter(({ message }) => message.role !== 'system')) * share,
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
