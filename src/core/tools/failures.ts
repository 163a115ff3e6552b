import { onlyLooks, programsIn } from './shell.ts';

/** How compilers, test runners and shells say that something failed. Talk of errors, and "0 failed", do not match. */
const FAILING = new RegExp(
  [
    /^\W{0,8}(FAIL(ED|URE)?|ERROR|FATAL|not ok)\b/,
    /\s(FAILED|FAIL)(\s|$)/,
    /^\s*[✗✘✖×] /,
    /(^|[\s:\]])(error|fatal( error)?|panic)( ?TS\d+|\[\w+\]| [A-Z]+\d+)?: /,
    /^\s*\d+:\d+\s+error\s/,
    /^(E\s+|\W{0,8}|Uncaught |Caused by: )[\w.]*(Error|Exception)( \[\w+\])?: /,
    /^Traceback \(most recent|^npm (ERR!|error) |^make(\[\d+\])?: \*\*\* |\bpanicked at /,
    /\b[1-9]\d* (failed|failing|failures?|errors?)\b|^[#ℹ] fail [1-9]|\b(Build|BUILD|Compilation) (failed|FAILED)/,
    /: (command not found|No such file or directory|Permission denied)|^Segmentation fault/,
  ]
    .map(({ source }) => source)
    .join('|'),
);
// eslint-disable-next-line no-control-regex
const COLOUR = /\x1b\[[\d;]*m/g;
const PASSING = /^\s*([✓✔√]|ok |PASS)/;
const LONGEST_LINE = 400;

export function showsFailure(line: string): boolean {
  const plain = line.slice(0, LONGEST_LINE).replace(COLOUR, '');
  return FAILING.test(plain) && !PASSING.test(plain);
}

/** Whether a command's output shows a failure. A pipe or a later command can hide one from the exit code. */
export function printsFailure(command: string, output: string): boolean {
  return !programsIn(command).every(onlyLooks) && output.split('\n').some(showsFailure);
}
