import { sumOf } from '../figures.ts';
import * as v from 'valibot';
import { checkSpans } from '../change/ranges.ts';
import { PROTECTIONS, type Atom } from '../context/atoms.ts';
import { atomRow } from '../draft/timeline.ts';
import { format, phrase, refuse } from '../phrase.ts';
import { callsOf, fullTextOf } from '../session/message.ts';
import type { DraftedContext, ToolOutcome } from './drafted-context.ts';
import { deletion, plan } from './drafting.ts';
import type { Question } from './question.ts';
import { excerptOf, pageOf, recall, renderMessage } from './reading.ts';
import { TOOLS, type ToolInput, type ToolName } from './tools.ts';

function lineOf(drafted: DraftedContext, atom: Atom, excerpt?: string): string {
  const { tokens, tools, failed, preview, id, blockId } = atomRow(atom, drafted.analysis);
  const range = drafted.rangeAt(drafted.positions.get(id) ?? -1);
  const marks = [
    blockId,
    failed && 'failed',
    atom.protection && `protected: ${format(PROTECTIONS[atom.protection])}`,
    range && `in range ${drafted.nameOf(range)}`,
    drafted.draft.deletions.some(({ entryId }) => entryId === id) && 'marked for deletion',
  ].flatMap((mark) => (mark ? ` [${mark}]` : []));
  return `${atom.ref} ${tools.join('+') || atom.kind} ${tokens}t${marks.join('')} ${excerpt ?? preview}`;
}

function inspect(drafted: DraftedContext, { page = 1 }: ToolInput<'inspect'>): ToolOutcome {
  const { atoms, analysis, options } = drafted;
  const tokens = sumOf(
    atoms.flatMap(({ items }) => items),
    analysis.tokensOf,
  );
  const lines = [`${atoms.length} atoms, about ${tokens} tokens.`, ...atoms.map((atom) => lineOf(drafted, atom))];
  return { text: pageOf(lines.join('\n'), page, options.pageChars), label: phrase('Looked over the context') };
}

function locate(drafted: DraftedContext, { text = '', tool = '', page = 1 }: ToolInput<'locate'>): ToolOutcome {
  if (!text && !tool) refuse('locate needs text or tool.');
  const lines = drafted.atoms.flatMap((atom) => {
    if (tool && !callsOf(atom.items[0].message).some(({ name }) => name === tool)) return [];
    if (!text) return lineOf(drafted, atom);
    const found = excerptOf(atom.items.map(({ message }) => fullTextOf(message)).join('\n'), text);
    return found ? lineOf(drafted, atom, found.excerpt) : [];
  });
  const label = phrase('Searched for “{text}”', { text: text || tool });
  return { text: pageOf(lines.join('\n') || 'No atom matches.', page, drafted.options.pageChars), label };
}

function read(drafted: DraftedContext, { start, end, page = 1 }: ToolInput<'read'>): ToolOutcome {
  const span = drafted.span(start, end);
  if (span.first > span.last) refuse('start comes after end.');
  const texts = drafted.atoms
    .slice(span.first, span.last + 1)
    .map(({ ref, items }) => [`=== ${ref}`, ...items.map(({ message }) => renderMessage(message))].join('\n'));
  const label = phrase('Read {name}', { name: drafted.nameOf(span) });
  return { text: pageOf(texts.join('\n\n'), page, drafted.options.pageChars), label };
}

function questionOf(
  drafted: DraftedContext,
  { kind, question: text, options = [], candidates = [] }: ToolInput<'ask'>,
): Question {
  if (kind === 'confirm' || kind === 'text') return { kind, text };
  if (kind === 'choice') return options.length > 1 ? { kind, text, options } : refuse('A choice needs two options.');
  if (candidates.length === 0) refuse('This question needs candidates.');
  const { atoms } = drafted;
  const spans = candidates.map(({ start, end }) => drafted.span(start, end));
  checkSpans(atoms, spans, { pending: true });
  return {
    kind,
    text,
    candidates: spans.map((span, at) => ({
      start: atoms[span.first].ref,
      end: atoms[span.last].ref,
      entryIds: [atoms[span.first].items[0].id, atoms[span.last].items[0].id],
      topic: candidates[at].topic,
      reason: candidates[at].reason ?? '',
      tokens: drafted.tokensIn(span),
    })),
  };
}

const HANDLERS: { [Name in ToolName]: (drafted: DraftedContext, input: ToolInput<Name>) => ToolOutcome } = {
  inspect,
  locate,
  read,
  plan,
  deletion,
  recall: ({ context, options }, input) => ({
    text: recall(context, input, options.pageChars),
    label: phrase('Looked into earlier blocks'),
  }),
  ask: (drafted, input) => ({ text: '', label: phrase(''), question: questionOf(drafted, input) }),
};

/** Answers a call of the model. It changes nothing: a new draft is only part of the answer. */
export function runTool(drafted: DraftedContext, name: string, input: unknown): ToolOutcome {
  if (!Object.hasOwn(TOOLS, name)) refuse('The Agent has no tool {name}.', { name });
  const parsed = v.safeParse(TOOLS[name as ToolName].input, input);
  if (!parsed.success) refuse('Malformed call: {cause}', { cause: v.summarize(parsed.issues) });
  return HANDLERS[name as ToolName](drafted, parsed.output as never);
}
