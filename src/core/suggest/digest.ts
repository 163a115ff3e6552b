import type { Atom } from '../context/atoms.ts';
import { oneLine, subjectOf, textOf } from '../session/message.ts';
import { answerIn, filesTouched, type Action } from '../tools/actions.ts';
import { withoutEscapes } from '../transcript/text.ts';
import { factsInText, type Fact } from './facts.ts';
import { ledgerOf, topicOf } from './ledger.ts';
import { materialOf, type Source } from './material.ts';
import { failingLines } from './unresolved.ts';

const COMMAND_CHARS = 160;
const LINE_CHARS = 300;
const REPLY_CHARS = 400;
const MOST_FAILING_LINES = 8;

function describe(action: Action): string {
  const { call, effect, outcome, output } = action;
  const what = `${effect === 'runs' ? 'Ran' : call.name} \`${oneLine(subjectOf(call), COMMAND_CHARS)}\``;
  const lines = withoutEscapes(output).trimEnd().split('\n');
  if (outcome === 'failed') {
    const shown = failingLines(lines, [{ ...action, isNested: false }]).map(
      (at) => `  ${oneLine(lines[at], LINE_CHARS)}`,
    );
    return [`${what}: failed`, ...[...new Set(shown)].slice(0, MOST_FAILING_LINES)].join('\n');
  }
  const last = oneLine(lines.at(-1) ?? '', COMMAND_CHARS);
  return last ? `${what}, ending "${last}"` : what;
}

function eventsIn({ item: { message }, calls, call }: Source): string[] {
  const text = textOf(message).trim();
  if (message.role === 'user') return [`The user said: ${text}`];
  if (message.role === 'assistant' && calls.length === 0 && text) return [`Replied: ${oneLine(text, REPLY_CHARS)}`];
  if (!call) return [];
  if (answerIn(call.actions)) return [`Asked: ${subjectOf(call.actions[0].call)}`, `The user answered: ${text}`];
  return call.actions.filter(({ files, outcome }) => outcome === 'failed' || files.length === 0).map(describe);
}

/** A start for a summary by hand, made of nothing but what `atoms` hold. It names every one of `facts` that is used later. */
export function digestOf(atoms: Atom[], facts: Fact[]): { topic: string; summary: string } {
  const { sources, calls } = materialOf(atoms);
  const actions = calls.flatMap((call) => call.actions);
  const [read, changed] = [filesTouched(actions, 'reads'), filesTouched(actions, 'changes')];
  const events = sources.flatMap(eventsIn);
  const lines = [
    ...(read.length > 0 ? [`Read: ${read.join(', ')}`] : []),
    ...(changed.length > 0 ? [`Changed: ${changed.join(', ')}`] : []),
    ...events.filter((event, at) => event !== events[at - 1]),
  ];

  const text = lines.join('\n');
  const named = factsInText(text);
  const missing = facts.filter((fact) => fact.usedLater && !named.has(fact.text) && !text.includes(fact.text));
  if (missing.length > 0) lines.push(`Seen here and used later: ${missing.map((fact) => fact.text).join(', ')}`);
  const topic = topicOf(ledgerOf(calls)) || oneLine(textOf(atoms[0].items[0].message), 60);
  return { topic, summary: lines.join('\n') };
}
