import * as v from 'valibot';
import { checkSpans } from '../change/ranges.ts';
import { PROTECTIONS, type Atom } from '../context/atoms.ts';
import { atomRow } from '../draft/timeline.ts';
import { compactCount } from '../figures.ts';
import { format, phrase, refuse } from '../phrase.ts';
import { callsOf, fullTextOf } from '../session/message.ts';
import { answersIn, atomText } from './atom-text.ts';
import type { DraftedContext, ToolOutcome } from './drafted-context.ts';
import { plan } from './drafting.ts';
import { deletion, suggest, trim } from './marking.ts';
import { outlineOf } from './outline.ts';
import { pageAmong } from './pages.ts';
import type { Question } from './question.ts';
import { excerptOf, recall } from './reading.ts';
import { trimmedViewOf } from './suggestion.ts';
import { TOOLS, type ToolInput, type ToolName } from './tools.ts';

/** Few enough for a page of Chinese to fit. */
const RECALL_CHARS_PER_TOKEN = 2;

function lineOf(drafted: DraftedContext, atom: Atom, excerpt?: string): string {
  const { tokens, tools, failed, preview, id, blockId } = atomRow(atom, drafted.analysis);
  const range = drafted.rangeAt(drafted.positions.get(id) ?? -1);
  const marks = [
    blockId,
    failed && 'failed',
    atom.protection && `protected: ${format(PROTECTIONS[atom.protection])}`,
    drafted.isKept(atom) && 'protected: the user keeps it',
    answersIn(atom).length > 0 && "holds the user's answer",
    range && `in ${drafted.describe(range)}`,
    drafted.draft.deletions.some(({ entryId }) => atom.items.some((item) => item.id === entryId)) && 'has a deletion',
    drafted.draft.trims.some(({ entryId }) => atom.items.some((item) => item.id === entryId)) && !range && 'trimmed',
  ].flatMap((mark) => (mark ? ` [${mark}]` : []));
  return `${atom.ref} ${tools.join('+') || atom.kind} ${compactCount(tokens)}${marks.join('')} ${excerpt ?? preview}`;
}

function inspect(drafted: DraftedContext, { start, end, page = 1 }: ToolInput<'inspect'>): ToolOutcome {
  const label = phrase('Looked over the context');
  if (!start) return { text: outlineOf(drafted, page), label };
  const lines = drafted.atomsIn(drafted.span(start, end)).map((atom) => lineOf(drafted, atom));
  return { text: pageAmong(lines, page, drafted.options.pageTokens), label };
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
  return { text: lines.length > 0 ? pageAmong(lines, page, drafted.options.pageTokens) : 'No atom matches.', label };
}

function read(drafted: DraftedContext, { start, end, full, page = 1 }: ToolInput<'read'>): ToolOutcome {
  const span = drafted.span(start, end);
  const view = full ? undefined : trimmedViewOf(drafted);
  const texts = drafted.atomsIn(span).map((atom) => atomText(drafted, atom, view));
  const label = phrase('Read {name}', { name: drafted.nameOf(span) });
  return { text: pageAmong(texts, page, drafted.options.pageTokens), label };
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
  suggest,
  trim,
  deletion,
  recall: ({ context, options }, input) => ({
    text: recall(context, input, Math.floor(options.pageTokens * RECALL_CHARS_PER_TOKEN)),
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
