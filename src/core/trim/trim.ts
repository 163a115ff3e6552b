import * as v from 'valibot';
import { groupBy } from '../group.ts';
import { LIMITS } from '../limits.ts';
import { phrase, refuse, type Phrase } from '../phrase.ts';
import type { Message } from '../session/entry.ts';
import { isUnsent } from '../session/message.ts';
import { cutText, type LineCut } from './cuts.ts';
import { keyOf, textsOf, withTexts, type AddressedText } from './texts.ts';

const Index = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const Line = v.pipe(Index, v.minValue(1));
const Word = v.pipe(v.string(), v.maxLength(LIMITS.titleChars));

/** Cuts lines out of one text of a message. Batches and drafts store it, so a released shape must stay readable. */
export const Trim = v.object({
  entryId: Word,
  block: v.optional(Index, 0),
  argument: v.optional(v.array(v.union([Word, Index]))),
  /** The length of the text that the lines were counted in. A text that has changed since is refused. */
  length: v.optional(Index),
  cuts: v.pipe(
    v.array(v.strictObject({ from: Line, to: Line, column: v.optional(Line), names: v.optional(v.array(Word)) })),
    v.minLength(1),
  ),
});
export type Trim = v.InferOutput<typeof Trim>;
export const Trims = v.pipe(v.array(Trim), v.maxLength(LIMITS.trims));

export function rejectTrim({ entryId }: Trim, rule: Phrase): never {
  refuse('Cannot trim entry {id}: {rule}.', { id: entryId, rule });
}

function faultIn({ from, to, column, names = [] }: LineCut, lines: string[]): Phrase | undefined {
  if (from > to || to > lines.length) {
    return phrase('lines {from} to {to} are not among its {count}', { from, to, count: lines.length });
  }
  if (column && (from !== to || column >= lines[from - 1].length)) {
    return phrase('a column must lie inside a single line');
  }
  if (names.length === 0) return undefined;
  const gone = lines.slice(from - 1, to).join('\n');
  const stranger = names.find((name) => !/^[^\s\]]+$/.test(name) || !gone.includes(name));
  return stranger === undefined ? undefined : phrase('"{name}" is not a name in the lines that go', { name: stranger });
}

/** `message` after its trims, or a refusal. Several trims of one text add up. */
export function trimMessage(message: Message, trims: Trim[]): Message {
  if (message.role === 'user') rejectTrim(trims[0], phrase('it is your own message'));
  if (!['assistant', 'toolResult', 'custom'].includes(message.role)) {
    rejectTrim(trims[0], phrase('Pi has no edit for this kind of entry'));
  }
  if (isUnsent(message)) rejectTrim(trims[0], phrase('it is a failed reply, which Pi does not send'));

  const texts = new Map(textsOf(message).map((text) => [keyOf(text), text]));
  const trimmed = [...groupBy(trims, keyOf)].map(([key, own]): AddressedText => {
    const found =
      texts.get(key) ??
      rejectTrim(own[0], phrase('block {block} has no such text, or is signed thinking', { block: own[0].block }));
    const lines = found.text.split('\n');
    for (const trim of own) {
      if ((trim.length ?? found.text.length) !== found.text.length) {
        rejectTrim(trim, phrase('its text has changed since the plan was made'));
      }
      const fault = trim.cuts.map((cut) => faultIn(cut, lines)).find(Boolean);
      if (fault) rejectTrim(trim, fault);
    }
    const cuts = own.flatMap((trim) => trim.cuts);
    return { ...found, text: cutText(found.text, cuts, found.setting) };
  });
  return withTexts(message, trimmed);
}
