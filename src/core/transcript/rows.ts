import { bearsMessage } from '../context/window.ts';
import { Flag, Kind, noteOf, type Skeleton } from '../session/skeleton.ts';

/** Beyond this, results get rows of their own, so that no row is too long to draw at once. */
const EXCHANGE_ENTRIES = 200;

/** Extensions write entries of their own between a call and its results. */
function exchangeEnd({ kind }: Skeleton, entries: ArrayLike<number>, start: number): number {
  let end = start + 1;
  for (let at = end; at < entries.length && at < start + EXCHANGE_ENTRIES; at++) {
    const next = kind[entries[at]];
    if (next === Kind.toolResult) end = at + 1;
    else if (entries[at] < 0 || bearsMessage(next) || isChange(next)) break;
  }
  return end;
}

function changeEnd(skeleton: Skeleton, entries: ArrayLike<number>, start: number): number {
  const { kind, flags, ids } = skeleton;
  let end = start;
  if (kind[entries[end]] === Kind.marker) end++;
  while (kind[entries[end]] === Kind.contextEdit || kind[entries[end]] === Kind.sizeReply) end++;
  // A commit of deletions and ranges has a record of each.
  const next = entries[end + 1];
  if (kind[entries[end]] === Kind.deletion && kind[next] === Kind.state && flags[next] & Flag.ours) end++;
  const closer = entries[end];
  const closes = kind[closer] === Kind.marker && flags[entries[start]] & Flag.ours;
  if (!closes && kind[closer] !== Kind.state && kind[closer] !== Kind.deletion) return end;
  return noteOf(skeleton, entries[end + 1], 'label')?.targetId === ids.of(closer) ? end + 2 : end + 1;
}

/** Whether an entry starts a change to the context: a commit, a deletion or a run of edits. */
export function isChange(kind: number): boolean {
  return kind === Kind.contextEdit || kind === Kind.sizeReply || kind === Kind.state || kind === Kind.deletion;
}

/** A batch that was written inside Pi opens with a marker. */
function opensChange({ kind, batches }: Skeleton, entries: ArrayLike<number>, at: number): boolean {
  return kind[entries[at]] === Kind.marker && batches.some(({ first, inPi }) => inPi && first === entries[at]);
}

/**
 * Splits entries into rows: a call goes with its results, and the lines of a commit go together. Row `n` holds
 * `entries[starts[n]]` up to `starts[n + 1]`. A negative entry is a row by itself.
 */
export function rowStarts(skeleton: Skeleton, entries: ArrayLike<number>): Int32Array {
  const starts = new Int32Array(entries.length + 1);
  let rows = 0;
  for (let at = 0; at < entries.length; starts[++rows] = at) {
    const entry = entries[at];
    if (skeleton.flags[entry] & Flag.calls) at = exchangeEnd(skeleton, entries, at);
    else if (isChange(skeleton.kind[entry]) || opensChange(skeleton, entries, at))
      at = changeEnd(skeleton, entries, at);
    else at++;
  }
  return starts.subarray(0, rows + 1);
}

/** The row that holds `entries[index]`. */
export function rowAt(starts: Int32Array, index: number): number {
  return starts.findLastIndex((start) => start <= index);
}
