/** A draft is what was chosen by hand or by the planner, and beside that one suggestion, which the next replaces. */
import type { ChangeOf } from '../change/change.ts';
import { bare } from '../change/ranges.ts';
import { keyOfTarget } from '../deletion/target.ts';
import { phrase, type Phrase } from '../phrase.ts';
import type { DeletionTarget } from '../session/entry.ts';
import type { Choices } from '../suggest/choices.ts';
import type { Changes, Explained } from '../suggest/plan-writer.ts';
import type { Trim } from '../trim/trim.ts';
import type { Draft, DraftTrim } from './draft.ts';
import { keyOfText } from './edit-lines.ts';

const bareTrim = ({ reason, attention, ...trim }: DraftTrim): Trim => trim;

export function isSuggested({ attention }: Pick<Draft, 'attention'>, target: DeletionTarget): boolean {
  return Object.hasOwn(attention, keyOfTarget(target));
}

/** `draft` with these deletions, and no word on those that it no longer has. */
export function withDeletions(draft: Draft, deletions: DeletionTarget[]): Draft {
  const [keys, ids] = [new Set(deletions.map(keyOfTarget)), new Set(deletions.map(({ entryId }) => entryId))];
  const only = <Value>(record: Record<string, Value>, known: Set<string>): Record<string, Value> =>
    Object.fromEntries(Object.entries(record).filter(([key]) => known.has(key)));
  return { ...draft, deletions, reasons: only(draft.reasons, ids), attention: only(draft.attention, keys) };
}

function withoutSuggestion(draft: Draft): Draft {
  const own = draft.deletions.filter((target) => !isSuggested(draft, target));
  const reasons = own.flatMap(({ entryId }) =>
    Object.hasOwn(draft.reasons, entryId) ? [[entryId, draft.reasons[entryId]] as const] : [],
  );
  return {
    ...draft,
    ranges: draft.ranges.filter(({ author }) => author !== 'suggestion'),
    trims: draft.trims.filter(({ attention }) => attention === undefined),
    deletions: own,
    reasons: Object.fromEntries(reasons),
    attention: {},
  };
}

/** What no suggestion may override. */
export function choicesIn(draft: Draft): Required<Choices> {
  const { kept, keptLines, trims, deletions, ranges } = withoutSuggestion(draft);
  return { kept, keptLines, trims: trims.map(bareTrim), deletions, ranges: ranges.map(bare) };
}

/** `draft` with `changes` in place of its last suggestion. */
export function withSuggestion(draft: Draft, changes: Changes, say: (reason: Phrase) => string): Draft {
  const own = withoutSuggestion(draft);
  const ownTargets = new Set(own.deletions.map(keyOfTarget));
  const deletions = changes.deletions.filter((target) => !ownTargets.has(keyOfTarget(target)));
  const keys = new Set(own.ranges.map(({ key }) => key));
  const ranges = changes.ranges.map(({ first, last, reason, ...range }) => {
    let key = `suggested ${range.start}`;
    while (keys.has(key)) key += '+';
    return { ...range, key, author: 'suggestion' as const, reason: say(reason) };
  });
  return {
    ...own,
    ranges: [...own.ranges, ...ranges],
    trims: [...own.trims, ...changes.trims.map((trim) => ({ ...trim, reason: say(trim.reason) }))],
    deletions: [...own.deletions, ...deletions.map(({ reason, attention, ...target }) => target)],
    reasons: Object.fromEntries([
      ...deletions.map(({ entryId, reason }) => [entryId, say(reason)] as const),
      ...Object.entries(own.reasons),
    ]),
    attention: Object.fromEntries(deletions.map((target) => [keyOfTarget(target), target.attention])),
  };
}

/** Takes back every choice on some entries, so that the next suggestion decides. Ranges are edited apart. */
export function releaseEntries(draft: Draft, ids: ReadonlySet<string>): Draft {
  const isOther = ({ entryId }: { entryId: string }): boolean => !ids.has(entryId);
  return {
    ...withDeletions(draft, draft.deletions.filter(isOther)),
    trims: draft.trims.filter(isOther),
    kept: draft.kept.filter((id) => !ids.has(id)),
    keptLines: draft.keptLines.filter(isOther),
  };
}

export function keepEntries(draft: Draft, ids: ReadonlySet<string>): Draft {
  const released = releaseEntries(draft, ids);
  return { ...released, kept: [...released.kept, ...ids] };
}

/** Marks targets by hand, also those that had been suggested. */
export function deleteTargets(draft: Draft, targets: DeletionTarget[]): Draft {
  const keys = new Set(targets.map(keyOfTarget));
  const whole = new Set(targets.flatMap(({ kind, entryId }) => (kind === 'entry' ? entryId : [])));
  const others = withDeletions(
    draft,
    draft.deletions.filter((target) => !keys.has(keyOfTarget(target)) && !whole.has(target.entryId)),
  );
  const added = new Map(targets.map((target) => [keyOfTarget(target), target]));
  const kept = draft.kept.filter((id) => !whole.has(id));
  return { ...others, deletions: [...others.deletions, ...added.values()], kept };
}

/** `draft` after `sparing`. What is left of a suggested deletion is still the suggestion's. */
export function withSpared(
  draft: Draft,
  { targets, entryIds }: { targets: DeletionTarget[]; entryIds: string[] },
): Draft {
  const inherited = targets.flatMap((target) =>
    Object.hasOwn(draft.attention, target.entryId)
      ? [[keyOfTarget(target), draft.attention[target.entryId]] as const]
      : [],
  );
  const attention = { ...Object.fromEntries(inherited), ...draft.attention };
  return { ...withDeletions({ ...draft, attention }, targets), kept: [...new Set([...draft.kept, ...entryIds])] };
}

/** The commit that a draft wishes for. `fitPlan` says how much of it can be made. */
export function planOf({ anchor, ranges, deletions, trims, mode }: Draft): ChangeOf<'commit'> {
  return { kind: 'commit', anchor, ranges: ranges.map(bare), deletions, trims: trims.map(bareTrim), mode };
}

export function lacksReasons({ ranges, trims, reasons }: Draft): boolean {
  return [...ranges, ...trims].some(({ reason }) => reason === '') || Object.values(reasons).includes('');
}

/** `draft` as it is, with the reasons that `changes` give for the same entries where it has none. */
export function withReasons(draft: Draft, changes: Changes, say: (reason: Phrase) => string): Draft {
  const byEntry = new Map<string, Explained>([
    ...[...changes.deletions, ...changes.trims].map((change) => [change.entryId, change] as const),
    ...changes.ranges.map((range) => [range.start, range] as const),
  ]);
  const byText = new Map(changes.trims.map((trim) => [keyOfText(trim), trim]));
  const worded = (found: Explained | undefined): { reason: string; attention: number } => ({
    reason: say(found?.reason ?? phrase('Part of the suggestion.')),
    attention: found?.attention ?? 0,
  });
  const deletions = draft.deletions
    .filter(({ entryId }) => draft.reasons[entryId] === '')
    .map((target) => ({ target, ...worded(byEntry.get(target.entryId)) }));
  const suggested = deletions.filter(({ target }) => isSuggested(draft, target));
  return {
    ...draft,
    ranges: draft.ranges.map((range) =>
      range.reason === '' ? { ...range, ...worded(byEntry.get(range.start)) } : range,
    ),
    trims: draft.trims.map((trim) => (trim.reason === '' ? { ...trim, ...worded(byText.get(keyOfText(trim))) } : trim)),
    reasons: {
      ...draft.reasons,
      ...Object.fromEntries(deletions.map(({ target, reason }) => [target.entryId, reason])),
    },
    attention: {
      ...draft.attention,
      ...Object.fromEntries(suggested.map(({ target, attention }) => [keyOfTarget(target), attention])),
    },
  };
}
