/** Lines `from` to `to` of a text, counted from 1. With `column` it is one line, of which so many characters stay. */
export interface LineCut {
  from: number;
  to: number;
  column?: number;
  /** Names from the text that goes, for the marker to list. */
  names?: string[];
}

/** Where a text stands. In a call's argument, a marker must not pass for something that the model wrote. */
export type Setting = 'message' | 'call' | 'file';

const CAVEATS: Record<Setting, string> = {
  message: '',
  call: ' from this transcript, not from the call',
  file: ' from this transcript, not from the file',
};
const MARKER = /\[… (\d+) (line|character)s? cut(?: from this transcript, not from the \w+)?(?:; had: ([^\]\n]*))?\]$/;

export const NAMES_LEAD = '; had: ';

function markerOf(count: number, unit: 'line' | 'character', setting: Setting, names: string[] = []): string {
  const listed = names.length > 0 ? NAMES_LEAD + names.join(' ') : '';
  return `[… ${count} ${unit}${count === 1 ? '' : 's'} cut${CAVEATS[setting]}${listed}]`;
}

/** About what a marker with no names adds to a text. */
export function markerLength(setting: Setting): number {
  return '[… 10 lines cut]\n'.length + CAVEATS[setting].length;
}

export interface Marker {
  /** Where in its line it starts. */
  column: number;
  count: number;
  unit: 'line' | 'character';
  names: string[];
}

/** The marker that an earlier trim left at the end of a line. */
export function markerIn(line: string): Marker | undefined {
  const column = line.endsWith(']') ? line.lastIndexOf('[… ') : -1;
  const match = column < 0 ? null : MARKER.exec(line.slice(column));
  if (!match || (match[2] === 'line' && column > 0)) return undefined;
  return { column, count: Number(match[1]), unit: match[2] as Marker['unit'], names: match[3]?.split(' ') ?? [] };
}

/** Cuts in order, with those that touch or overlap made one. */
export function joinCuts(cuts: LineCut[]): LineCut[] {
  const joined: LineCut[] = [];
  for (const cut of cuts.toSorted((a, b) => a.from - b.from || (a.column ?? 0) - (b.column ?? 0))) {
    const last = joined.at(-1);
    const continues = last && !last.column && !cut.column && cut.from === last.to + 1;
    if (last && (continues || cut.from <= last.to)) {
      last.to = Math.max(last.to, cut.to);
      if (cut.names) last.names = [...new Set([...(last.names ?? []), ...cut.names])];
    } else joined.push({ ...cut });
  }
  return joined;
}

/** What stands in place of a cut's lines. It counts what the markers among them stood for. */
export function remainderOf(lines: string[], { from, to, column, names }: LineCut, setting: Setting): string {
  if (column) {
    const line = lines[from - 1];
    const earlier = markerIn(line);
    const splitsCharacter =
      !line.slice(column - 1, column).isWellFormed() && line.slice(column - 1, column + 1).isWellFormed();
    const head = line.slice(0, Math.min(splitsCharacter ? column - 1 : column, earlier?.column ?? column));
    const length = earlier ? earlier.column + earlier.count : line.length;
    return head + markerOf(length - head.length, 'character', setting, names);
  }
  let count = 0;
  for (let at = from - 1; at < to; at++) {
    const earlier = markerIn(lines[at]);
    count += earlier?.unit === 'line' ? earlier.count : 1;
  }
  return markerOf(count, 'line', setting, names);
}

/** `text` with a marker in place of each cut. All else stays word for word. */
export function cutText(text: string, cuts: LineCut[], setting: Setting): string {
  const lines = text.split('\n');
  const parts: string[][] = [];
  let next = 0;
  for (const cut of joinCuts(cuts)) {
    parts.push(lines.slice(next, cut.from - 1), [remainderOf(lines, cut, setting)]);
    next = cut.to;
  }
  return [...parts, lines.slice(next)].flat().join('\n');
}

/** The cuts that make `trimmed` of `original`, or nothing if something other than trims made it. */
export function cutsBetween(original: string, trimmed: string): LineCut[] | undefined {
  const lines = original.split('\n');
  const cuts: LineCut[] = [];
  let at = 0;
  for (const line of trimmed.split('\n')) {
    const from = ++at;
    if (line === lines[from - 1]) continue;
    const marker = markerIn(line);
    if (!marker || !lines[from - 1]?.startsWith(line.slice(0, marker.column))) return undefined;
    if (marker.unit === 'character') cuts.push({ from, to: from, column: marker.column });
    else {
      for (let left = marker.count; at <= lines.length; at++) {
        const earlier = markerIn(lines[at - 1]);
        left -= earlier?.unit === 'line' ? earlier.count : 1;
        if (left <= 0) break;
      }
      cuts.push({ from, to: at });
    }
  }
  return at === lines.length ? cuts : undefined;
}
