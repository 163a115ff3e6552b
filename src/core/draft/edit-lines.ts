/** Keeping and cutting lines of one text by hand. */
import { joinCuts, type LineCut } from '../trim/cuts.ts';
import { keyOf, type TextAddress } from '../trim/texts.ts';
import type { Trim } from '../trim/trim.ts';
import type { Draft } from './draft.ts';

export type EntryAddress = TextAddress & { entryId: string };
export type EntryText = EntryAddress & { text: string };
/** Counted from 1, both included. */
export interface Lines {
  from: number;
  to: number;
}

export function keyOfText(address: EntryAddress): string {
  return `${address.entryId} ${keyOf(address)}`;
}

const isOf = (trim: Trim, text: EntryText): boolean => trim.entryId === text.entryId && keyOf(trim) === keyOf(text);
/** Lines that were counted in an earlier form of a text mean nothing in this one. */
const isCurrent = (trim: Trim, { text }: EntryText): boolean => (trim.length ?? text.length) === text.length;

/** The lines of a text that `trims` cut. */
export function cutsIn(trims: Trim[], text: EntryText): LineCut[] {
  return joinCuts(trims.flatMap((trim) => (isOf(trim, text) && isCurrent(trim, text) ? trim.cuts : [])));
}

function without<Own extends Trim>(trims: Own[], text: EntryText, { from, to }: Lines): Own[] {
  const lines = text.text.split('\n');
  const part = (cut: LineCut, first: number, last: number): LineCut[] => {
    if (first > last) return [];
    const gone = lines.slice(first - 1, last).join('\n');
    const names = cut.names?.filter((name) => gone.includes(name));
    return [{ from: first, to: last, ...(names?.length && { names }) }];
  };
  return trims.flatMap((trim) => {
    if (!isOf(trim, text)) return trim;
    const cuts = trim.cuts.flatMap((cut) =>
      cut.to < from || to < cut.from ? cut : [...part(cut, cut.from, from - 1), ...part(cut, to + 1, cut.to)],
    );
    return cuts.length > 0 && isCurrent(trim, text) ? { ...trim, cuts } : [];
  });
}

/** Adds lines to the one trim of a text that is the user's own. */
function including(trims: Draft['trims'], text: EntryText, lines: Lines): Draft['trims'] {
  const { entryId, block, argument } = text;
  const own = trims.filter((trim) => isOf(trim, text) && trim.reason === undefined);
  const cuts = joinCuts([...cutsIn(own, text), { from: lines.from, to: lines.to }]);
  const added = { entryId, block, ...(argument && { argument }), length: text.text.length, cuts };
  return [...trims.filter((trim) => !own.includes(trim)), added];
}

export function keepLines(draft: Draft, text: EntryText, lines: Lines): Draft {
  return { ...draft, trims: without(draft.trims, text, lines), keptLines: including(draft.keptLines, text, lines) };
}

export function cutLines(draft: Draft, text: EntryText, lines: Lines): Draft {
  const trims = including(without(draft.trims, text, lines), text, lines);
  return { ...draft, trims, keptLines: without(draft.keptLines, text, lines) };
}

/** Cuts all of a text but `lines`. */
export function keepOnly(draft: Draft, text: EntryText, lines: Lines): Draft {
  return keepLines(cutLines(draft, text, { from: 1, to: text.text.split('\n').length }), text, lines);
}
