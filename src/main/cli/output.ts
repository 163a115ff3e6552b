import { stripVTControlCharacters } from 'node:util';

/** Session text must not drive the user's terminal. */
export function inert(text: string): string {
  return stripVTControlCharacters(text).replace(/[^\P{Cc}\n\t]/gu, '');
}

export function printJson(value: unknown, indent?: number): void {
  const escaped = (control: string): string => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`;
  console.log(JSON.stringify(value, undefined, indent).replace(/[\u007f-\u009f]/g, escaped));
}

/** Prints `value` as JSON, or `lines` for a person. */
export function print(json: boolean | undefined, value: unknown, lines: () => string[]): void {
  if (json) printJson(value);
  else console.log(inert(lines().join('\n')));
}

export function note(text: string): void {
  console.error(inert(text));
}
