import { diffLines } from 'diff';
import { asText, isRecord, type ToolCall } from '../session/entry.ts';
import { effectOf, filesOf, patchFor, replacementsOf, writtenBy, type Replacement } from '../tools/effects.ts';

export interface DiffLine {
  sign: '+' | '-' | ' ' | 'gap';
  text: string;
  number?: string;
}

/** Past this many changed lines, finding the shortest diff would hold up the window. */
const EDIT_LENGTH = 400;

/** Pi records the diff that it applied, with a sign and a line number before each line. oh-my-pi puts a bar after them. */
function recordedDiff(diff: string): DiffLine[] | undefined {
  const lines: DiffLine[] = [];
  for (const line of diff.trimEnd().split('\n')) {
    const match = /^([-+ ]) *(\d+)(?:[ |](.*))?$/s.exec(line);
    if (/^ *(\d+\|)?\.\.\.$/.test(line)) lines.push({ sign: 'gap', text: '' });
    else if (match) lines.push({ sign: match[1] as DiffLine['sign'], number: match[2], text: match[3] ?? '' });
    else return undefined;
  }
  return lines;
}

function linesOf(sign: DiffLine['sign'], text: string): DiffLine[] {
  const lines = text ? text.replace(/\n$/, '').split('\n') : [];
  return lines.map((line) => ({ sign, text: line }));
}

function requestedDiff({ before, after }: Replacement): DiffLine[] {
  const changes = diffLines(before, after, { maxEditLength: EDIT_LENGTH, ignoreNewlineAtEof: true });
  if (!changes) return [...linesOf('-', before), ...linesOf('+', after)];
  return changes.flatMap(({ added, removed, value }) => linesOf(added ? '+' : removed ? '-' : ' ', value));
}

/** What a call changed in a file, from its result's details or else from its arguments. Empty if it wrote all of it. */
export function diffOf(call: ToolCall, details: unknown): DiffLine[] {
  if (effectOf(call) !== 'changes' || writtenBy(call)) return [];
  const lines =
    recordedDiff(isRecord(details) ? asText(details.diff) : '') ??
    replacementsOf(call).flatMap((edit): DiffLine[] => [{ sign: 'gap', text: '' }, ...requestedDiff(edit)]);
  const isText = ({ sign }: DiffLine): boolean => sign !== 'gap';
  return lines.slice(lines.findIndex(isText), lines.findLastIndex(isText) + 1);
}

function signedLine(line: string): DiffLine | [] {
  if (line.startsWith('@@')) return { sign: 'gap', text: '' };
  const isContent = /^[-+ ]/.test(line) && !/^(---|\+\+\+) (a\/|b\/|\/dev\/null)/.test(line);
  return isContent ? { sign: line[0] as DiffLine['sign'], text: line.slice(1) } : [];
}

/** oh-my-pi's patches name a place, and give only the lines that go there. */
const PLACE = /^\n?[≔«»]/;

function placedLine(line: string): DiffLine {
  return PLACE.test(line) ? { sign: 'gap', text: '' } : { sign: '+', text: line };
}

function patchLines(patch: string): DiffLine[] {
  const lines = PLACE.test(patch) ? patch.trim().split('\n').map(placedLine) : patch.split('\n').flatMap(signedLine);
  return lines[0]?.sign === 'gap' ? lines.slice(1) : lines;
}

/** What a call changed in one of its files. Every line of a file that it wrote whole counts as added. */
export function changedLines(call: ToolCall, details: unknown, file: string): DiffLine[] {
  if (writtenBy(call)) return linesOf('+', writtenBy(call));
  const [applied, patched] = [diffOf(call, details), patchLines(patchFor(call, file))];
  const isOnlyFile = new Set(filesOf(call)).size === 1;
  return patched.length === 0 || (isOnlyFile && applied.length > 0) ? applied : patched;
}
