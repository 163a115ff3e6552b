/* eslint-disable no-control-regex */

const CONTROL = /[\0-\x08\x0b\x0c\x0e-\x1f]/g;
const CONTROL_BUT_COLOUR = /[\0-\x08\x0b\x0c\x0e-\x1a\x1c-\x1f]|\x1b(?!\[[\d;]*m)/g;
const CONTROL_PICTURES = 0x2400;
const TERMINAL_ESCAPE = /\x1b\[[0-9;?]*[A-Za-z]/g;

/** The text as a terminal shows it. The letter that ends a colour code would otherwise join the word after it. */
export function withoutEscapes(text: string): string {
  return text.includes('\x1b') ? text.replace(TERMINAL_ESCAPE, '') : text;
}

/** Makes control characters visible, as in `␛]0;title␇`. With `keepColours`, the escapes that set colours stay. */
export function showControls(text: string, keepColours = false): string {
  return text
    .replace(/\r\n?/g, '\n')
    .replace(keepColours ? CONTROL_BUT_COLOUR : CONTROL, (control) =>
      String.fromCharCode(CONTROL_PICTURES + control.charCodeAt(0)),
    );
}

export function countLines(text: string): number {
  let lines = 1;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) lines++;
  return lines;
}

/** The start of a text, within `lines` lines of usual length. A text that is barely longer stays whole. */
export function headOf(text: string, lines: number): string {
  const [slack, lineChars] = [3, 160];
  const start = text.slice(0, (lines + slack) * lineChars).split('\n');
  if (start.length <= lines + slack && text.length <= (lines + slack) * lineChars) return text;
  const head = start.slice(0, lines).join('\n');
  return head.slice(0, lines * lineChars).toWellFormed();
}

/** Cuts a text into pieces of at most `size` characters, after a line feed where there is one. */
export function piecesOf(text: string, size: number): string[] {
  const pieces: string[] = [];
  for (let at = 0; at < text.length;) {
    let piece = text.slice(at, at + size);
    if (at + size < text.length) {
      const splitsPair = /[\ud800-\udbff]/.test(piece[size - 1]);
      piece = piece.slice(0, piece.lastIndexOf('\n') + 1 || size - Number(splitsPair));
    }
    pieces.push(piece);
    at += piece.length;
  }
  return pieces;
}
