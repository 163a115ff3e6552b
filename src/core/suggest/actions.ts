import type { Atom } from '../context/atoms.ts';
import type { ContextItem } from '../context/context.ts';
import type { ToolCall } from '../session/entry.ts';
import { callsOf, isFailure, pathOf, subjectOf } from '../session/message.ts';

/** A tool call with its result. */
export interface Action {
  call: ToolCall;
  result: ContextItem;
  failed: boolean;
  /** What it does to the file that `pathOf` names, if anything. */
  effect?: 'read' | 'change';
}

const EFFECTS = new Map<string, Action['effect']>([
  ['read', 'read'],
  ['edit', 'change'],
  ['write', 'change'],
]);

export function actionsOf({ items: [head, ...results] }: Atom): Action[] {
  const resultsById = new Map(results.map((item) => [(item.message as { toolCallId?: string }).toolCallId, item]));
  return callsOf(head.message).flatMap((call) => {
    const result = resultsById.get(call.id);
    const effect = pathOf(call) ? EFFECTS.get(call.name.toLowerCase()) : undefined;
    return result ? { call, result, failed: isFailure(result.message), effect } : [];
  });
}

/** A command without the change of folder before it and the filters after it. */
export function coreOf(command: string): string {
  return command
    .replace(/^cd \S+ && /, '')
    .split(/ 2>&1| \| /, 1)[0]
    .trim();
}

/** What an action tries, so that a later success can be matched to an earlier failure. */
function attemptOf({ call, effect }: Action): string {
  return effect ? `${effect} ${pathOf(call)}` : `${call.name} ${coreOf(subjectOf(call))}`;
}

/** The positions of the atoms with a failure that no later attempt at the same thing got past. */
export function unresolvedFailures(atoms: Atom[]): Set<number> {
  const succeeded = new Set<string>();
  const unresolved = new Set<number>();
  for (let at = atoms.length - 1; at >= 0; at--) {
    const { message } = atoms[at].items[0];
    const attempts = actionsOf(atoms[at]).map((action): [string, boolean] => [attemptOf(action), action.failed]);
    if (message.role === 'assistant') attempts.push(['reply', isFailure(message)]);
    if (attempts.some(([attempt, failed]) => failed && !succeeded.has(attempt))) unresolved.add(at);
    for (const [attempt, failed] of attempts) if (!failed) succeeded.add(attempt);
  }
  return unresolved;
}
