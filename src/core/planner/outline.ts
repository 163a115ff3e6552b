import { isEmptyPlan } from '../change/change.ts';
import type { Bounds } from '../change/ranges.ts';
import type { Atom } from '../context/atoms.ts';
import { compactCount, sumOf } from '../figures.ts';
import { phrase } from '../phrase.ts';
import { oneLine, textOf } from '../session/message.ts';
import { DEPTHS } from '../suggest/depths.ts';
import { ledgerOf, topicOf } from '../suggest/ledger.ts';
import { materialOf } from '../suggest/material.ts';
import { answersIn, atomText } from './atom-text.ts';
import { DraftedContext, type ToolOutcome } from './drafted-context.ts';
import { pageAmong, pagesOf } from './pages.ts';
import { remainsOf, type Remains } from './remains.ts';
import { canSuggest, trimmedViewOf, suggestedDraft } from './suggestion.ts';

/** A longer turn takes several rows. */
const ROW_ATOMS = 40;
const PROMPT_CHARS = 110;

function rowsOf(atoms: Atom[]): Bounds[] {
  const rows: Bounds[] = [];
  atoms.forEach(({ kind }, at) => {
    const row = rows.at(-1);
    if (!row || kind === 'user' || at - row.first >= ROW_ATOMS) rows.push({ first: at, last: at });
    else row.last = at;
  });
  return rows;
}

function tokensLeft(drafted: DraftedContext, { first, last }: Bounds, remains: Remains): number {
  const { analysis, atoms, ranges } = drafted;
  const items = atoms.slice(first, last + 1).flatMap((atom) => atom.items);
  const own = sumOf(items, (item) => {
    const left = remains(item);
    return left === item.message ? analysis.tokensOf(item) : left && analysis.tokensAs(item, left);
  });
  const summaries = ranges.filter((range) => first <= range.first && range.first <= last);
  return own + sumOf(summaries, ({ summary }) => (summary.length / 4) * analysis.estimator.ratio);
}

function rowText(drafted: DraftedContext, row: Bounds, remains: Remains): string {
  const atoms = drafted.atoms.slice(row.first, row.last + 1);
  const [now, left] = [drafted.tokensIn(row), tokensLeft(drafted, row, remains)].map(compactCount);
  const quote = (text: string): string => JSON.stringify(oneLine(text, PROMPT_CHARS));
  const ranges = drafted.ranges.filter(
    ({ first, author }) => author !== 'suggestion' && row.first <= first && first <= row.last,
  );
  const fixed = atoms.filter((atom) => atom.protection || drafted.isKept(atom)).map(({ ref }) => ref);
  const notes = [
    atoms[0].kind === 'user' && `user: ${quote(textOf(atoms[0].items[0].message))}`,
    ...atoms.flatMap((atom) => answersIn(atom).map(({ answer }) => `user in ${atom.ref}: ${quote(answer)}`)),
    topicOf(ledgerOf(materialOf(atoms).calls)),
    ...ranges.map((range) => `${drafted.describe(range)}${range.summary.trim() ? '' : ', with no summary yet'}`),
    fixed.length > 0 && `protected: ${fixed.join(' ')}`,
  ];
  return `${drafted.nameOf(row)} ${now === left ? now : `${now}→${left}`} ${notes.filter(Boolean).join('; ')}`;
}

/** The context by turn, under its one total. */
export function outlineOf(drafted: DraftedContext, page = 1): string {
  const { atoms, context, options, isBranch } = drafted;
  if (atoms.length === 0) return 'There are no atoms.';
  const view = trimmedViewOf(drafted);
  const texts = atoms.map((atom) => atomText(drafted, atom, view));
  const pages = pagesOf(texts, options.pageTokens).length;
  const whole = { first: 0, last: atoms.length - 1 };
  const remains = remainsOf(context, drafted.planOf(drafted.draft));
  const lines = [
    isBranch ? `The branch has about ${compactCount(drafted.tokensIn(whole))} tokens.` : drafted.totalOf(drafted.draft),
    `A read of all of ${drafted.nameOf(whole)} has ${pages === 1 ? 'one page' : `${pages} pages`}.`,
    `Each turn, with its tokens${isEmptyPlan(drafted.draft) ? '' : ' now→in the draft'}:`,
    ...rowsOf(atoms).map((row) => rowText(drafted, row, remains)),
  ];
  return pageAmong(lines, page, options.pageTokens);
}

/** What a new Pi is told before the user's words. With `suggests`, an empty draft first becomes the usual suggestion. */
export function opening(drafted: DraftedContext, suggests: boolean): ToolOutcome {
  const { context, options, isBranch } = drafted;
  const isSeeded = suggests && !isBranch && isEmptyPlan(drafted.draft) && canSuggest(drafted);
  const suggested = isSeeded ? suggestedDraft(drafted, drafted.draft, DEPTHS.balanced).draft : undefined;
  const draft = suggested && !isEmptyPlan(suggested) ? suggested : undefined;
  const outline = outlineOf(draft ? new DraftedContext(context, draft, options) : drafted);
  return { text: `<outline>\n${outline}\n</outline>`, label: phrase('Started from the suggested plan'), draft };
}
