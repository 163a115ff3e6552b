import { stripVTControlCharacters } from 'node:util';

/** Session text must not drive the user's terminal. */
export function inert(text: string): string {
  return stripVTControlCharacters(text).replace(/[^\P{Cc}\n\t]/gu, '');
}

/** Prints `value` as JSON, or `lines` for a person. */
export function print(json: boolean | undefined, value: unknown, lines: () => string[]): void {
  const escaped = (control: string): string => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`;
  console.log(json ? JSON.stringify(value).replace(/[\u007f-\u009f]/g, escaped) : inert(lines().join('\n')));
}

export function note(text: string): void {
  console.error(inert(text));
}
