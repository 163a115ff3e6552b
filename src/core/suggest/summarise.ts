import type { Atom } from '../context/atoms.ts';
import { callsOf, isUnsent, oneLine, pathOf, subjectOf, textOf } from '../session/message.ts';
import { withoutEscapes } from '../transcript/text.ts';
import { actionsOf, coreOf, type Action } from './actions.ts';
import { errorLines, factsInText, type Fact } from './facts.ts';

const COMMAND_CHARS = 160;
const OUTCOME_CHARS = 100;
const REPLY_CHARS = 400;
/** The last line of a long output is worth quoting if it is the program's verdict, and not just its last item. */
const VERDICT =
  /\b(pass(ed|ing)?|fail(ed|ing)?|ok|done|success(ful(ly)?)?|complete(d)?|built|finished|clean|changed|errors?|warnings?|total)\b/i;

function pathsOf(actions: Action[], effect: Action['effect']): string[] {
  return [
    ...new Set(actions.filter((action) => action.effect === effect && !action.failed).map(({ call }) => pathOf(call))),
  ];
}

function describe({ call, result, failed }: Action): string {
  const what = `${call.name === 'bash' ? 'Ran' : call.name} \`${oneLine(subjectOf(call), COMMAND_CHARS)}\``;
  const output = withoutEscapes(textOf(result.message)).trimEnd();
  if (failed) return [`${what}: failed`, ...errorLines(output, 5).map((line) => `  ${line}`)].join('\n');
  const lastLine = oneLine(output.slice(output.lastIndexOf('\n') + 1), OUTCOME_CHARS);
  const isTelling = output.includes('\n') ? VERDICT.test(lastLine) : lastLine && lastLine !== '(no output)';
  return isTelling ? `${what}: ok, ending "${lastLine}"` : `${what}: ok`;
}

function said({ items: [{ message }] }: Atom): string[] {
  const text = textOf(message).trim();
  if (message.role === 'user') return [`The user said: ${text}`];
  const isReply = message.role === 'assistant' && !isUnsent(message) && callsOf(message).length === 0;
  return isReply && text ? [`Replied: ${oneLine(text, REPLY_CHARS)}`] : [];
}

function topicOf(atoms: Atom[], changed: string[], read: string[], actions: Action[]): string {
  const names = (paths: string[]): string =>
    paths
      .slice(0, 2)
      .map((path) => path.split(/[/\\]/).at(-1))
      .join(', ') + (paths.length > 2 ? ` and ${paths.length - 2} more` : '');
  if (changed.length > 0) return oneLine(`Changed ${names(changed)}`, 80);
  if (read.length > 0) return oneLine(`Read ${names(read)}`, 80);
  const programs = new Set(
    actions.map(({ call }) => (call.name === 'bash' ? coreOf(subjectOf(call)).split(/\s/, 1)[0] : call.name)),
  );
  return oneLine(programs.size > 0 ? `Ran ${names([...programs])}` : textOf(atoms[0].items[0].message), 60);
}

/** A summary of what `atoms` did, made of nothing but what they hold. It names every one of `facts` that is used later. */
export function summarise(atoms: Atom[], facts: Fact[]): { topic: string; summary: string } {
  const actions = atoms.flatMap(actionsOf);
  const [read, changed] = [pathsOf(actions, 'read'), pathsOf(actions, 'change')];
  const events = atoms.flatMap((atom) => [
    ...said(atom),
    ...actionsOf(atom)
      .filter(({ effect, failed }) => failed || !effect)
      .map(describe),
  ]);
  const lines = [
    ...(read.length > 0 ? [`Read: ${read.join(', ')}`] : []),
    ...(changed.length > 0 ? [`Changed: ${changed.join(', ')}`] : []),
    ...events.filter((event, at) => event !== events[at - 1]),
  ];

  const text = lines.join('\n');
  const named = factsInText(text);
  const missing = facts.filter((fact) => fact.usedLater && !named.has(fact.text) && !text.includes(fact.text));
  if (missing.length > 0) lines.push(`Seen here and used later: ${missing.map((fact) => fact.text).join(', ')}`);
  return { topic: topicOf(atoms, changed, read, actions), summary: lines.join('\n') };
}
