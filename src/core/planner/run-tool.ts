import { sumOf } from '../figures.ts';
import * as v from 'valibot';
import { checkSpans } from '../change/ranges.ts';
import { PROTECTIONS, type Atom } from '../context/atoms.ts';
import { atomRow } from '../draft/timeline.ts';
import { format, phrase, refuse } from '../phrase.ts';
import { callsOf, fullTextOf } from '../session/message.ts';
import type { Desk, Step } from './desk.ts';
import { deletion, plan } from './drafting.ts';
import type { Question } from './question.ts';
import { excerptOf, pageOf, recall, renderMessage } from './reading.ts';
import { TOOLS, type ToolInput, type ToolName } from './tools.ts';

function lineOf(desk: Desk, atom: Atom, excerpt?: string): string {
  const { tokens, tools, failed, preview, id, blockId } = atomRow(atom, desk.analysis);
  const range = desk.rangeAt(desk.positions.get(id) ?? -1);
  const marks = [
    blockId,
    failed && 'failed',
    atom.protection && `protected: ${format(PROTECTIONS[atom.protection])}`,
    range && `in range ${desk.nameOf(range)}`,
    desk.draft.deletions.some(({ entryId }) => entryId === id) && 'marked for deletion',
  ].flatMap((mark) => (mark ? ` [${mark}]` : []));
  return `${atom.ref} ${tools.join('+') || atom.kind} ${tokens}t${marks.join('')} ${excerpt ?? preview}`;
}

function inspect(desk: Desk, { page = 1 }: ToolInput<'inspect'>): Step {
  const { atoms, analysis, terms } = desk;
  const tokens = sumOf(
    atoms.flatMap(({ items }) => items),
    analysis.tokensOf,
  );
  const lines = [`${atoms.length} atoms, about ${tokens} tokens.`, ...atoms.map((atom) => lineOf(desk, atom))];
  return { text: pageOf(lines.join('\n'), page, terms.pageChars), label: phrase('Looked over the context') };
}

function locate(desk: Desk, { text = '', tool = '', page = 1 }: ToolInput<'locate'>): Step {
  if (!text && !tool) refuse('locate needs text or tool.');
  const lines = desk.atoms.flatMap((atom) => {
    if (tool && !callsOf(atom.items[0].message).some(({ name }) => name === tool)) return [];
    if (!text) return lineOf(desk, atom);
    const found = excerptOf(atom.items.map(({ message }) => fullTextOf(message)).join('\n'), text);
    return found ? lineOf(desk, atom, found.excerpt) : [];
  });
  const label = phrase('Searched for “{text}”', { text: text || tool });
  return { text: pageOf(lines.join('\n') || 'No atom matches.', page, desk.terms.pageChars), label };
}

function read(desk: Desk, { start, end, page = 1 }: ToolInput<'read'>): Step {
  const span = desk.span(start, end);
  if (span.first > span.last) refuse('start comes after end.');
  const texts = desk.atoms
    .slice(span.first, span.last + 1)
    .map(({ ref, items }) => [`=== ${ref}`, ...items.map(({ message }) => renderMessage(message))].join('\n'));
  const label = phrase('Read {name}', { name: desk.nameOf(span) });
  return { text: pageOf(texts.join('\n\n'), page, desk.terms.pageChars), label };
}

function questionOf(desk: Desk, { kind, question: text, options = [], candidates = [] }: ToolInput<'ask'>): Question {
  if (kind === 'confirm' || kind === 'text') return { kind, text };
  if (kind === 'choice') return options.length > 1 ? { kind, text, options } : refuse('A choice needs two options.');
  if (candidates.length === 0) refuse('This question needs candidates.');
  const { atoms } = desk;
  const spans = candidates.map(({ start, end }) => desk.span(start, end));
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
      tokens: desk.tokensIn(span),
    })),
  };
}

const HANDLERS: { [Name in ToolName]: (desk: Desk, input: ToolInput<Name>) => Step } = {
  inspect,
  locate,
  read,
  plan,
  deletion,
  recall: ({ context, terms }, input) => ({
    text: recall(context, input, terms.pageChars),
    label: phrase('Looked into earlier blocks'),
  }),
  ask: (desk, input) => ({ text: '', label: phrase(''), question: questionOf(desk, input) }),
};

/** Answers a call of the model. It changes nothing: a new draft is only part of the answer. */
export function runTool(desk: Desk, name: string, input: unknown): Step {
  if (!Object.hasOwn(TOOLS, name)) refuse('The Agent has no tool {name}.', { name });
  const parsed = v.safeParse(TOOLS[name as ToolName].input, input);
  if (!parsed.success) refuse('Malformed call: {cause}', { cause: v.summarize(parsed.issues) });
  return HANDLERS[name as ToolName](desk, parsed.output as never);
}
