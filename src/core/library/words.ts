import { withoutEscapes } from '../transcript/text.ts';

/** Scripts that put no space between words. Each of their characters is indexed as a word, and found by phrase. */
const UNSPACED = '\\u0e00-\\u0eff\\u3040-\\u30ff\\u3400-\\u9fff\\uac00-\\ud7af\\uf900-\\ufaff';

const UNSPACED_CHARACTER = new RegExp(`[${UNSPACED}]|[\\ud840-\\ud8bf][\\udc00-\\udfff]`, 'g');
const HUMP = /[a-z0-9][A-Z]|[A-Z][A-Z][a-z]/g;
const BETWEEN_PARTS = /(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/;

/** Anything longer is encoded data, not a name. */
const LONGEST_IDENTIFIER = 80;
const MOST_REMEMBERED = 100_000;
const expansions = new Map<string, string>();

/** `getHTTPStatus` gives `get`, `HTTP` and `Status`. */
export function partsOf(identifier: string): string[] {
  return identifier.split(BETWEEN_PARTS);
}

/** Korean and Japanese as macOS spells them in file names: a syllable in several characters. */
const DECOMPOSED = /[\u1100-\u11ff]|\u3099|\u309a/;

/** A text as search reads it. */
export function searchable(raw: string): string {
  const text = withoutEscapes(raw);
  return DECOMPOSED.test(text) ? text.normalize('NFC') : text;
}

/** A word as the index keeps it: in lower case, and without the accents of Latin letters. */
export function folded(word: string): string {
  return word
    .toLowerCase()
    .normalize('NFD')
    .replace(/(?<=[a-z])\p{M}+/gu, '')
    .normalize('NFC');
}

/** The words of a query, as the index would split them. */
export function wordsOf(text: string): string[] {
  return text.replace(UNSPACED_CHARACTER, ' $& ').match(/[\p{L}\p{N}][\p{L}\p{N}\u0300-\u036f]*/gu) ?? [];
}

function isAlphanumeric(code: number): boolean {
  return (code >= 97 && code <= 122) || (code >= 65 && code <= 90) || (code >= 48 && code <= 57);
}

/** `getUserName` gives `get User Name UserName`: its parts, and each of its endings as one word. */
function expand(identifier: string): string {
  let expansion = expansions.get(identifier);
  if (expansion === undefined) {
    // A slice keeps all of the text that it was cut from in memory, and a copy does not.
    const parts = partsOf([...identifier].join(''));
    expansion = [...parts, ...parts.slice(2).map((_, at) => parts.slice(at + 1).join(''))].join(' ');
    if (expansions.size === MOST_REMEMBERED) expansions.clear();
    expansions.set(parts.join(''), expansion);
  }
  return expansion;
}

/** A text as the index takes it in: the text itself, so that phrases hold, then each of its identifiers in parts. */
export function indexable(raw: string): string {
  const text = searchable(raw);
  const identifiers = new Set<string>();
  for (HUMP.lastIndex = 0; HUMP.test(text);) {
    let [start, end] = [HUMP.lastIndex - 2, HUMP.lastIndex];
    while (start > 0 && isAlphanumeric(text.charCodeAt(start - 1))) start--;
    while (end < text.length && isAlphanumeric(text.charCodeAt(end))) end++;
    if (end - start <= LONGEST_IDENTIFIER) identifiers.add(text.slice(start, end));
    HUMP.lastIndex = end;
  }
  let result = text.replace(UNSPACED_CHARACTER, ' $& ');
  for (const identifier of identifiers) result += ` ${expand(identifier)}`;
  return result;
}
