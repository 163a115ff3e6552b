import { keyOfTarget } from '../deletion/target.ts';
import { LIMITS } from '../limits.ts';
import { isRecord } from '../session/entry.ts';
import type { Draft, DraftRange } from './draft.ts';
import { keyOfText } from './edit-lines.ts';

/** An entry's place in the file, or -1. */
export type PositionOf = (entryId: string) => number;

/** Combines what two sides have made of `base`. It is only called if both have changed it, and differently. */
type Merge<Value> = (base: Value, mine: Value, theirs: Value) => Value;

export function isEqual(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((item, at) => isEqual(item, b[at]));
  return isRecord(a) && isRecord(b) && Object.keys({ ...a, ...b }).every((key) => isEqual(a[key], b[key]));
}

function merged<Value>(base: Value, mine: Value, theirs: Value, mergeBoth?: Merge<Value>): Value {
  if (isEqual(base, theirs) || isEqual(mine, theirs)) return mine;
  if (isEqual(base, mine)) return theirs;
  return mergeBoth ? mergeBoth(base, mine, theirs) : mine;
}

/** The one stretch of `base` that `changed` replaces, in whole characters. */
function replacementIn(base: string[], changed: string): { from: number; to: number; text: string } {
  const characters = Array.from(changed);
  const shorter = Math.min(base.length, characters.length);
  let from = 0;
  while (from < shorter && base[from] === characters[from]) from++;
  let tail = 0;
  while (from + tail < shorter && base.at(-1 - tail) === characters.at(-1 - tail)) tail++;
  return { from, to: base.length - tail, text: characters.slice(from, characters.length - tail).join('') };
}

/** Where both sides wrote over the same words, the new words of both stay. */
function mergeText(baseText: string, mine: string, theirs: string): string {
  const base = Array.from(baseText);
  const [first, second] = [theirs, mine].map((text) => replacementIn(base, text)).sort((a, b) => a.from - b.from);
  const [between, after] = [base.slice(first.to, second.from), base.slice(Math.max(first.to, second.to))];
  return [...base.slice(0, first.from), first.text, ...between, second.text, ...after].join('');
}

/** Merges lists item by item. An item that one side removed stays if the other changed it. */
function byKey<Item>(
  keyOf: (item: Item) => string,
  mergeItem: (base: Item | undefined, mine: Item, theirs: Item) => Item = (_base, mine) => mine,
): Merge<Item[]> {
  return (...lists) => {
    const [base, mine, theirs] = lists.map((list) => new Map(list.map((item) => [keyOf(item), item])));
    return [...new Set([...mine.keys(), ...theirs.keys()])].flatMap((key) => {
      const item = merged(base.get(key), mine.get(key), theirs.get(key), (was, a, b) =>
        a && b ? mergeItem(was, a, b) : (a ?? b),
      );
      return item === undefined ? [] : [item];
    });
  };
}

function mergeRecords<Value>(...sides: Record<string, Value>[]): Record<string, Value> {
  const [base, mine, theirs] = sides.map((record) => Object.entries(record));
  return Object.fromEntries(byKey<[string, Value]>(([key]) => key)(base, mine, theirs));
}

function mergeRange(base: DraftRange | undefined, mine: DraftRange, theirs: DraftRange): DraftRange {
  const { start, end } = base?.start === mine.start && base.end === mine.end ? theirs : mine;
  return {
    ...mine,
    start,
    end,
    topic: merged(base?.topic ?? '', mine.topic, theirs.topic, mergeText).slice(0, LIMITS.titleChars),
    summary: merged(base?.summary ?? '', mine.summary, theirs.summary, mergeText).slice(0, LIMITS.summaryChars),
    author: theirs.author === 'person' ? 'person' : mine.author,
  };
}

/** Ranges that two sides laid over the same entries become one, with the words of both. */
function joinOverlaps(ranges: DraftRange[], positionOf: PositionOf): DraftRange[] {
  const joined: DraftRange[] = [];
  for (const range of ranges.toSorted((a, b) => positionOf(a.start) - positionOf(b.start))) {
    const last = joined.at(-1);
    if (!last || positionOf(last.start) < 0 || positionOf(last.end) < positionOf(range.start)) {
      joined.push(range);
      continue;
    }
    joined[joined.length - 1] = {
      ...last,
      end: positionOf(range.end) > positionOf(last.end) ? range.end : last.end,
      topic: last.topic || range.topic,
      summary: [last.summary, range.summary].filter(Boolean).join('\n').slice(0, LIMITS.summaryChars),
      author: range.author === 'person' ? 'person' : last.author,
    };
  }
  return joined;
}

/**
 * `theirs`, with what has changed from `base` to `mine`. No side loses words that it typed. A field that a draft gains
 * needs a line here only if it is a list: otherwise, when both sides change it, `mine` wins.
 */
export function mergeDrafts(base: Draft, mine: Draft, theirs: Draft, positionOf: PositionOf): Draft {
  const merges: { [Field in keyof Draft]?: Merge<Draft[Field]> } = {
    ranges: (...sides) => joinOverlaps(byKey<DraftRange>(({ key }) => key, mergeRange)(...sides), positionOf),
    deletions: byKey(keyOfTarget),
    trims: byKey((trim) => `${keyOfText(trim)} ${trim.reason === undefined} ${trim.attention === undefined}`),
    reasons: mergeRecords,
    attention: mergeRecords,
    kept: byKey((entryId) => entryId),
    keptLines: byKey((lines) => keyOfText(lines)),
    next: (...sides) => mergeText(...sides).slice(0, LIMITS.titleChars),
  };
  const mergeField = <Field extends keyof Draft>(field: Field): [Field, Draft[Field]] => [
    field,
    merged(base[field], mine[field], theirs[field], merges[field]),
  ];
  return merged(base, mine, theirs, () => {
    const fields = Object.keys({ ...mine, ...theirs }) as (keyof Draft)[];
    return { ...mine, ...Object.fromEntries(fields.map(mergeField)) };
  });
}
