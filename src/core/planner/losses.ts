import type { Draft } from '../draft/draft.ts';
import type { Placed } from '../draft/edit-ranges.ts';
import { laterWorkOf } from '../change/later-work.ts';
import { fullTextOf, isUnsent, oneLine, textOf } from '../session/message.ts';
import { FactIndex } from '../suggest/facts.ts';
import { ledgerOf } from '../suggest/ledger.ts';
import { fileKeyOf, materialOf } from '../suggest/material.ts';
import { answersIn } from './atom-text.ts';
import type { DraftedContext } from './drafted-context.ts';
import type { Remains } from './remains.ts';

const MOST_NAMES = 15;
const ANSWER_CHARS = 600;
/** A tool's own words before the user's, such as "The user answered:". */
const LEAD_IN = /^[^\n:]*\b(?:user|human)\b[^\n:]{0,40}:\s*/i;

const bareWords = (text: string): string => ` ${(text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join(' ')} `;

function droppedAnswers({ atoms }: DraftedContext, { first, last, summary }: Placed): string[] {
  const said = bareWords(summary);
  return atoms.slice(first, last + 1).flatMap((atom) =>
    answersIn(atom).flatMap(({ question, answer }) => {
      const words = answer.replace(LEAD_IN, '');
      if (said.includes(bareWords(words))) return [];
      return `The summary drops the user's answer in ${atom.ref}. Quote it, or leave that atom out of the range. Asked "${oneLine(question)}", the user said: ${oneLine(words, ANSWER_CHARS)}`;
    }),
  );
}

/** The files that a range changed, and the names spoken of in it that come up again, if the draft leaves them nowhere. */
function lostNames(drafted: DraftedContext, { first, last }: Placed, draft: Draft, remains: Remains): string[] {
  const { atoms, context } = drafted;
  const laterWork = laterWorkOf(context);
  const left = [...context.items.flatMap((item) => remains(item) ?? []), ...laterWork.map(({ message }) => message)];
  const surviving = [
    ...left.filter((message) => !isUnsent(message)).map(fullTextOf),
    ...draft.ranges.flatMap(({ topic, summary }) => [topic, summary]),
  ].join('\n');
  const own = atoms.slice(first, last + 1);
  const { changed } = ledgerOf(materialOf(own).calls);
  const spoken = own.map(({ items }) => textOf(items[0].message)).join('\n');
  const used = new FactIndex(atoms, laterWork)
    .onlyIn(first, last, () => false)
    .filter(
      ({ usedLater, kind, text }) => usedLater && (kind === 'path' || kind === 'identifier') && spoken.includes(text),
    );
  const names = new Set([...changed, ...used.map(({ text }) => text)].map(fileKeyOf));
  return [...names].filter((name) => !surviving.includes(name));
}

/** What the planner must hear of a range that it has written into `draft`, a line each. Names are told only once. */
export function lossesOf(drafted: DraftedContext, range: Placed, draft: Draft, remains: Remains): string[] {
  const isRework = drafted.ranges.some(({ key, author }) => key === range.key && author === 'agent');
  const names = isRework ? [] : lostNames(drafted, range, draft, remains).slice(0, MOST_NAMES);
  const hint = `Changed here or used later, and now named nowhere: ${names.join(', ')}`;
  return [...droppedAnswers(drafted, range), ...(names.length > 0 ? [hint] : [])];
}
