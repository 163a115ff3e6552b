import { markerIn, markerLength } from '../trim/cuts.ts';
import type { Guard, Guards } from './guards.ts';
import type { Passage } from './material.ts';

/** A few lines that stay or go together, or a piece of one long line. */
export interface Stretch {
  index: number;
  passage: Passage;
  /** Positions in the passage's lines. `to` is not included. */
  from: number;
  to: number;
  /** Where it starts in a long line. Such a line is only ever cut from its end. */
  column: number;
  text: string;
  /** What it adds to its message. */
  chars: number;
  guard?: Guard;
  /** Whether a trim may take it. One that may not can still go with its call. */
  canCut: boolean;
}

/** A marker would save too little of a shorter text. In an argument it could also be a path or a query. */
const SHORTEST_TEXT = { message: 160, call: 320, file: 200 };
/** A stretch ends at a paragraph once it has the first of these sizes, and anywhere at the second. */
const [LEAST_CHARS, MOST_CHARS] = [240, 520];
const LONG_LINE = 600;
const VERDICT_CHARS = 100;

function indentOf(line: string): number {
  return line.length - line.trimStart().length;
}

function startsParagraph(lines: string[], at: number): boolean {
  const previous = lines[at - 1].trim();
  if (!lines[at].trim()) return false;
  return !previous || (/^[})\]]+[;,]?$/.test(previous) && indentOf(lines[at]) >= indentOf(lines[at - 1]));
}

/** Where a long line may be cut: after a word if one ends nearby. */
function columnsOf(line: string): number[] {
  const columns = [0];
  for (let at = MOST_CHARS; at < line.length - LEAST_CHARS; at += MOST_CHARS) {
    columns.push(at + line.slice(at, at + 80).search(/[\s,;]/) + 1);
  }
  return columns;
}

function isMarkerLine(line: string): boolean {
  return markerIn(line)?.unit === 'line';
}

/** Where the last lines of a log start. They tell how the command came out, so they stay for as long as it does. */
function verdictOf({ lines, isLog }: Passage): number {
  let from = lines.length;
  for (let chars = 0; isLog && from > 0 && !isMarkerLine(lines[from - 1]); from--) {
    chars += lines[from - 1].length + 1;
    if (chars > VERDICT_CHARS) break;
  }
  return from;
}

/** An extension's message may be a report or the user's words, so it loses only lines that a later one repeats. */
function keepExtensionsNews(stretches: Stretch[]): void {
  const latestHolder = new Map<string, Passage>();
  const own = stretches.filter(({ passage }) => passage.kind === 'extension');
  for (const passage of new Set(own.map((stretch) => stretch.passage))) {
    for (const line of passage.lines) latestHolder.set(line, passage);
  }
  for (const stretch of own) {
    const { passage, from, to } = stretch;
    stretch.canCut &&= passage.lines.slice(from, to).every((line) => latestHolder.get(line) !== passage);
  }
}

/** A few characters between lines that stay. Their marker would be about as long. */
function isScrap({ index, passage, chars, text }: Stretch, all: Stretch[]): boolean {
  const joinsCut = [all[index - 1], all[index + 1]].some((other) => other?.passage === passage && other.canCut);
  return !joinsCut && chars < 3 * markerLength(passage.setting) && !isMarkerLine(text);
}

export function stretchesOf(passages: Passage[], guards: Guards): Stretch[] {
  const stretches: Stretch[] = [];
  for (const passage of passages) {
    const { lines, kind, setting } = passage;
    const guarded = guards.lines.get(passage);
    const isLong = kind !== 'fixed' && passage.text.length >= SHORTEST_TEXT[setting];
    const verdict = verdictOf(passage);
    const add = (from: number, to: number, text: string, column = 0): void => {
      const line = guarded?.get(from);
      const guard = guards.passages.get(passage) ?? (line === 'failure' && column > 0 ? undefined : line);
      const chars = text.length + (column > 0 ? 0 : 1);
      // The start of a command says what was run.
      const isOpening = setting === 'call' && from === 0 && column === 0;
      const canCut = isLong && !guard && !isOpening && from < verdict;
      stretches.push({ index: stretches.length, passage, from, to, column, text, chars, guard, canCut });
    };
    if (!isLong && !guarded) {
      add(0, lines.length, passage.text);
      continue;
    }

    for (let from = 0, to = 1; from < lines.length; from = to++) {
      const first = lines[from];
      if (first.length > LONG_LINE && !isMarkerLine(first)) {
        columnsOf(first).forEach((column, at, all) => add(from, to, first.slice(column, all[at + 1]), column));
        continue;
      }
      const standsAlone = isMarkerLine(first) || (setting === 'call' && from === 0);
      for (let chars = first.length; to < lines.length && !standsAlone; chars += lines[to++].length + 1) {
        const line = lines[to];
        if (to === verdict) break;
        if (guarded?.get(to) !== guarded?.get(from) || line.length > LONG_LINE || isMarkerLine(line)) break;
        if (line && (chars >= MOST_CHARS || (chars >= LEAST_CHARS && startsParagraph(lines, to)))) break;
      }
      add(from, to, lines.slice(from, to).join('\n'));
    }
  }
  keepExtensionsNews(stretches);
  for (const stretch of stretches) stretch.canCut &&= !isScrap(stretch, stretches);
  return stretches;
}
