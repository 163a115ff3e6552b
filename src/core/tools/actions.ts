import { asText, isRecord, type ToolCall, type ToolResultMessage } from '../session/entry.ts';
import { textOf } from '../session/message.ts';
import { commandOf, effectOf, filesOf, type Effect } from './effects.ts';
import { printsFailure } from './failures.ts';

/** One thing that the model did: a call, or a call that its tool made in turn. */
export interface Action {
  call: ToolCall;
  effect: Effect;
  /** The files that it read or changed, or tried to. */
  files: string[];
  /** `done` says only that nothing shows a failure. */
  outcome: 'done' | 'failed' | 'unfinished';
  isNested: boolean;
  /** What it returned. Of a nested call Pi keeps only the error. */
  output: string;
}

/** How tools that put a question to the user begin the answer, whatever they are called. */
const ANSWER =
  /^(?:[^\n:]{1,80}: )?(?:the )?(?:user|human)(?:'s)? (?:has )?(?:answer(?:ed|s)?|selected|wrote|chose|replied|responded|response|said|says|feedback)\b/i;

function nestedActions({ nestedCalls }: ToolResultMessage): Action[] {
  const records: unknown[] = Array.isArray(nestedCalls?.calls) ? nestedCalls.calls : [];
  return records.filter(isRecord).map(({ id, name, arguments: input, status, error }) => {
    const call: ToolCall = {
      type: 'toolCall',
      id: asText(id),
      name: asText(name),
      arguments: isRecord(input) ? input : {},
    };
    const outcome = status === 'ok' ? 'done' : status === 'error' ? 'failed' : 'unfinished';
    return { call, effect: effectOf(call), files: filesOf(call), outcome, isNested: true, output: asText(error) };
  });
}

/** What a call did, and after it what each of its nested calls did. */
export function actionsOf(call: ToolCall, result?: ToolResultMessage): Action[] {
  const own = { call, effect: effectOf(call), files: filesOf(call), isNested: false };
  if (!result) return [{ ...own, outcome: 'unfinished', output: '' }];
  const output = textOf(result);
  const failed = result.isError === true || (own.effect === 'runs' && printsFailure(commandOf(call), output));
  const effect = own.effect === 'unknown' && ANSWER.test(output) ? 'asks' : own.effect;
  return [{ ...own, effect, outcome: failed ? 'failed' : 'done', output }, ...nestedActions(result)];
}

/** The files that `actions` did read or change, each once. */
export function filesTouched(actions: Action[], effect: 'reads' | 'changes'): string[] {
  const done = actions.filter((action) => action.effect === effect && action.outcome === 'done');
  return [...new Set(done.flatMap(({ files }) => files))];
}

/** What the user said through a call, or ''. A script that asked passes the answer on in its own output. */
export function answerIn(actions: Action[]): string {
  return actions.some(({ effect, outcome }) => effect === 'asks' && outcome === 'done') ? actions[0].output : '';
}
