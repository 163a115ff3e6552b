import { diffLines } from 'diff';
import { asText, isRecord, type ToolCall } from '../session/entry.ts';

export interface DiffLine {
  sign: '+' | '-' | ' ' | 'gap';
  text: string;
  number?: string;
}

/** Past this many changed lines, finding the shortest diff would hold up the window. */
const EDIT_LENGTH = 400;

/** Pi records the diff that it applied, with a sign and a line number before each line. */
function recordedDiff(diff: string): DiffLine[] | undefined {
  const lines: DiffLine[] = [];
  for (const line of diff.trimEnd().split('\n')) {
    const match = /^([-+ ]) *(\d+)(?: (.*))?$/s.exec(line);
    if (match) lines.push({ sign: match[1] as DiffLine['sign'], number: match[2], text: match[3] ?? '' });
    else if (line.trim() === '...') lines.push({ sign: 'gap', text: '' });
    else return undefined;
  }
  return lines;
}

function linesOf(sign: DiffLine['sign'], text: string): DiffLine[] {
  return text
    ? text
        .replace(/\n$/, '')
        .split('\n')
        .map((line) => ({ sign, text: line }))
    : [];
}

function requestedDiff(edit: unknown): DiffLine[] {
  if (!isRecord(edit)) return [];
  const [before, after] = [asText(edit.oldText), asText(edit.newText)];
  const changes = diffLines(before, after, { maxEditLength: EDIT_LENGTH, ignoreNewlineAtEof: true });
  if (!changes) return [...linesOf('-', before), ...linesOf('+', after)];
  return changes.flatMap(({ added, removed, value }) => linesOf(added ? '+' : removed ? '-' : ' ', value));
}

/** What an `edit` call changed, from its result's details or else from its arguments. Empty for any other call. */
export function diffOf(call: ToolCall, details: unknown): DiffLine[] {
  if (call.name !== 'edit') return [];
  const edits: unknown[] = Array.isArray(call.arguments?.edits) ? call.arguments.edits : [call.arguments];
  const lines =
    recordedDiff(isRecord(details) ? asText(details.diff) : '') ??
    edits.flatMap((edit): DiffLine[] => [{ sign: 'gap', text: '' }, ...requestedDiff(edit)]);
  const isText = ({ sign }: DiffLine): boolean => sign !== 'gap';
  return lines.slice(lines.findIndex(isText), lines.findLastIndex(isText) + 1);
}
