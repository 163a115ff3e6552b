import { DEFAULT_AGENT, PROFILES } from '../agents/agents.ts';
import type { Mode } from '../change/change.ts';
import { atomsOf } from '../context/atoms.ts';
import type { Context } from '../context/context.ts';
import { contextWindow } from '../context/window.ts';
import { Picker, type Pick } from '../deletion/picker.ts';
import type { Deletable } from '../deletion/deletable.ts';
import { validateDeletion } from '../deletion/validate.ts';
import { phrase, type Phrase } from '../phrase.ts';
import type { DeletionTarget } from '../session/entry.ts';
import { blockChars, blocksOf, pathOf, textOf } from '../session/message.ts';
import { actionsOf } from './actions.ts';

export interface DeletionPlan {
  deletions: DeletionTarget[];
  /** The reason for each of `deletions`. */
  reasons: Phrase[];
  /** The size of a request afterwards. */
  tokens: number;
}

type Candidate = Pick & { reason: Phrase };

/** Shorter output says too little for its repetition to mean anything, and saves less than its call tells. */
const SHORTEST_OUTPUT = 200;

function replacedReads({ items }: Context, rows: Deletable[]): Candidate[] {
  const rowsByItem = new Map(rows.map((row) => [row.item, row]));
  const changed = new Set<string>();
  const read = new Set<string>();
  const candidates: Candidate[] = [];
  for (const { call, result, failed, effect } of atomsOf(items).flatMap(actionsOf).reverse()) {
    if (failed || !effect) continue;
    const path = pathOf(call);
    const part = (offset?: unknown, limit?: unknown): string => JSON.stringify([path, offset, limit]);
    const own = part(call.arguments.offset, call.arguments.limit);
    const row = rowsByItem.get(result) as Deletable;
    if (effect === 'change') changed.add(path);
    else if (read.has(own) || read.has(part()))
      candidates.push({ row, reason: phrase('{path} was read again later.', { path }) });
    else if (changed.has(path))
      candidates.push({ row, reason: phrase('{path} was changed after this read.', { path }) });
    if (effect === 'read') read.add(own);
  }
  return candidates.reverse();
}

function repeatedOutput(results: Deletable[]): Candidate[] {
  const texts = results.map(({ item }) => textOf(item.message));
  const latest = new Map(texts.map((text, at) => [text, at]));
  const reason = phrase('The same output comes again later.');
  return results.flatMap((row, at) =>
    texts[at].length >= SHORTEST_OUTPUT && latest.get(texts[at]) !== at ? { row, reason } : [],
  );
}

function oldImages({ rows, lastTurn }: Picker): Candidate[] {
  const reason = phrase('An image from an earlier turn.');
  return rows.flatMap((row) =>
    row.turn < lastTurn
      ? blocksOf(row.item.message).flatMap(({ type }, position) => (type === 'image' ? { row, position, reason } : []))
      : [],
  );
}

function largestOutput({ lastTurn }: Picker, results: Deletable[]): Candidate[] {
  const isLatest = (row: Deletable): number => Number(row.turn === lastTurn);
  const reason = phrase('Among the largest output left from earlier work.');
  // The output of a call that writes a file is in its arguments.
  const callChars = ({ call }: Deletable): number =>
    call ? blockChars(blocksOf(call.row.item.message)[call.position]) : 0;
  return results
    .map((row) => ({ row, reason, chars: textOf(row.item.message).length + callChars(row) }))
    .filter(({ chars }) => chars >= SHORTEST_OUTPUT)
    .sort((a, b) => isLatest(a.row) - isLatest(b.row) || b.chars - a.chars);
}

/** Takes candidates until `isEnough`. One that a turn's other thinking must go with is taken only if `wholeTurns`. */
function take(picker: Picker, candidates: Candidate[], isEnough: () => boolean, wholeTurns: boolean): void {
  const tried = new Set<number>();
  for (const candidate of candidates) {
    if (isEnough()) return;
    if (picker.sizeOf(candidate.row) === 0 || (tried.has(candidate.row.turn) && candidate.row.call?.row.goesWhole))
      continue;
    const companions = picker.companionsOf(candidate).map((row) => ({ row }));
    if (companions.length > 0) tried.add(candidate.row.turn);
    if ((companions.length > 0 && !wholeTurns) || picker.obstacleTo([candidate, ...companions])) continue;
    picker.add(candidate, candidate.reason);
    for (const companion of companions)
      picker.add(companion, phrase('A turn keeps all its replies with thinking or none.'));
  }
}

function planOf(context: Context, mode: Mode, picker: Picker): DeletionPlan {
  const { picked, tokens } = picker;
  const deletions = picked.map(({ target }) => target);
  if (deletions.length > 0) validateDeletion(context, deletions, mode);
  return { deletions, reasons: picked.map(({ reason }) => reason), tokens };
}

/** Chooses what to delete, the least missed first, until the context is `targetTokens`, or else half its size. */
export function planDeletions(
  context: Context,
  { mode, targetTokens }: { mode: Mode; targetTokens?: number },
): DeletionPlan {
  const picker = new Picker(context, mode);
  const target = targetTokens ?? picker.tokens / 2;
  const isEnough = (): boolean => picker.tokens <= target;
  const results = picker.rows.filter((row) => row.call);
  take(
    picker,
    [...replacedReads(context, picker.rows), ...repeatedOutput(results), ...oldImages(picker)],
    isEnough,
    false,
  );
  take(picker, largestOutput(picker, results), isEnough, true);
  return planOf(context, mode, picker);
}

/** The entries that a plain compaction had replaced, and that Atomic sends again. */
export function revivedEntries({ session, path, window, items }: Context): Set<number> {
  if (PROFILES[session.agent].reading.boundaries.includes('summary') || window.boundary >= 0) return new Set();
  const replaced = new Set(path.subarray(0, contextWindow(session.skeleton, path, DEFAULT_AGENT).cut));
  return new Set(items.map(({ entry }) => entry).filter((entry) => replaced.has(entry)));
}

/** Deletes as much of that history as the mode allows. */
export function planRevivedDeletions(context: Context, mode: Mode): DeletionPlan {
  const picker = new Picker(context, mode);
  const revived = revivedEntries(context);
  const reason = phrase('An earlier compaction had replaced this.');
  const candidates = picker.rows.filter(({ item }) => revived.has(item.entry)).map((row) => ({ row, reason }));
  const isSafe = (candidate: Candidate): boolean =>
    picker.companionsOf(candidate).every(({ item }) => revived.has(item.entry));
  take(picker, candidates.filter(isSafe), () => false, true);
  return planOf(context, mode, picker);
}
