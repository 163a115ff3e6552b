import { subjectOf } from '../session/message.ts';
import type { Action } from '../tools/actions.ts';
import { commandOf } from '../tools/effects.ts';
import { showsFailure } from '../tools/failures.ts';
import { onlyLooks, programsIn } from '../tools/shell.ts';
import { fileKeyOf, type Call } from './material.ts';

const HIDES_STATUS = /[|;\n>]/;
const SAYS_PASSED = /\b(pass(ed|ing)?|ok|success(ful(ly)?)?|built|(no|0) (errors|failures|issues|problems))\b|✓/i;

/** The programs that a command puts to the test, or else what a call tries. */
function attemptsOf({ call, effect, files }: Action): string[] {
  if (files.length > 0) return files.map((file) => `${effect} ${file}`);
  if (effect !== 'runs') return [`${call.name} ${subjectOf(call)}`];
  const programs = programsIn(commandOf(call));
  const working = programs.filter((words) => !onlyLooks(words));
  const folder = fileKeyOf(/(?:^|[;&\n] *)cd +['"]?([^\s;&'"]*[^\s;&'"/])/.exec(commandOf(call))?.[1] ?? '');
  return (working.length > 0 ? working : programs).map((words) => `${folder}: ${words.join(' ')}`);
}

/** The same for two runs that differ only in how many lines they asked to see. */
function formOf(action: Action): string {
  const command = commandOf(action.call).replace(/\b(head|tail) -(n ?)?\d+/g, '$1');
  return command || attemptsOf(action).join('\n');
}

/** Behind a pipe the exit code is another program's, so there only the output can tell of success. */
function provesSuccess({ call, outcome, output }: Action): boolean {
  const hidesStatus = HIDES_STATUS.test(commandOf(call).replaceAll('2>&1', ''));
  return outcome === 'done' && (!hidesStatus || SAYS_PASSED.test(output));
}

/** The word that a run's output was searched for in vain, as in `make | grep error`. */
function absentWordOf({ call, outcome, output }: Action): string | undefined {
  const word = /\| *(?:grep|rg)(?: +-[Ei]+)* +['"]?(error|fail)['"]? *(?:\| *(?:head|tail)[^|]*)?$/i.exec(
    commandOf(call),
  )?.[1];
  return word && outcome === 'done' && !output.includes(word) && commandOf(call).includes('2>&1') ? word : undefined;
}

/** A search that finds nothing exits with 1, and has not failed. */
function foundNothing({ call, effect, output }: Action): boolean {
  return effect === 'runs' && programsIn(commandOf(call)).every(onlyLooks) && !output.split('\n').some(showsFailure);
}

export interface Failures {
  /** Nothing later got past these, and no later run of the same command took their place. */
  unresolved: Map<Call, Action[]>;
  /** The runs that show a failed command working again. Without one, its failure would read as unresolved. */
  recoveries: Set<Call>;
}

export function failuresIn(calls: Call[]): Failures {
  // Each map holds the nearest later call.
  const successes = new Map<string, Call>();
  const repeats = new Map<string, Call>();
  const vainSearches = new Map<string, { call: Call; word: string }>();
  const failures: Failures = { unresolved: new Map(), recoveries: new Set() };

  const judge = (call: Call, failure: Action): void => {
    const proofs = attemptsOf(failure).map((attempt) => {
      const search = vainSearches.get(attempt);
      return successes.get(attempt) ?? (search && failure.output.includes(search.word) ? search.call : undefined);
    });
    const later = repeats.get(formOf(failure)) ?? (proofs.every(Boolean) ? proofs.at(-1) : undefined);
    if (!later) failures.unresolved.set(call, [...(failures.unresolved.get(call) ?? []), failure]);
    else if (failure.effect === 'runs' && later.actions[0].outcome === 'done') failures.recoveries.add(later);
  };

  for (const call of calls.toReversed()) {
    for (const action of call.actions.toReversed()) {
      if (action.outcome === 'failed' && !foundNothing(action)) judge(call, action);
      if (action.outcome !== 'unfinished') repeats.set(formOf(action), call);
      const [word, succeeds] = [absentWordOf(action), provesSuccess(action)];
      for (const attempt of attemptsOf(action)) {
        if (word) vainSearches.set(attempt, { call, word });
        if (succeeds) successes.set(attempt, call);
      }
    }
  }
  return failures;
}

/** After a failing line comes what was expected, or where it happened. */
const LINES_AFTER = 2;
/** Of failing lines that differ only in their numbers, as a log's do. */
const MOST_ALIKE = 20;

/** The positions of the lines that show `failures`. Output that names no error has it at its start or its end. */
export function failingLines(lines: string[], failures: Action[]): number[] {
  const errors = failures
    .filter(({ isNested, output }) => isNested && output)
    .map(({ output }) => output.split('\n')[0]);
  const filled = lines.flatMap((line, at) => (line.trim() ? at : []));
  const seen = new Set<string>();
  const alike = new Map<string, number>();
  const shown = filled.flatMap((at, rank) => {
    const line = lines[at];
    if (seen.has(line) || !(showsFailure(line) || errors.some((error) => line.includes(error)))) return [];
    const shape = line.replace(/\d+/g, '0');
    seen.add(line);
    alike.set(shape, (alike.get(shape) ?? 0) + 1);
    return (alike.get(shape) ?? 0) > MOST_ALIKE ? [] : filled.slice(rank, rank + 1 + LINES_AFTER);
  });
  if (failures.every(({ isNested }) => isNested)) return shown;
  return shown.length > 0 ? [...shown, ...filled.slice(-1)] : [...filled.slice(0, 2), ...filled.slice(-3)];
}
