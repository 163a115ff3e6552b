import type { SearchQuery, Term } from './query.ts';
import { partsOf, searchable } from './words.ts';

export interface Snippet {
  snippet: string;
  /** The start and end of each match in `snippet`. */
  marks: [number, number][];
}

const BEFORE = 48;
const LENGTH = 220;
const ACCENTED = 'aàáâãäåāăą cçćč dď eèéêëēęě gğ iìíîïī nñńň oòóôõöōő rř sśşš tţť uùúûüūůű yýÿ zźżž'.split(' ');

/** A word holds only letters and digits, so none of it needs escaping. The index ignores accents, and so does this. */
function wordPattern(word: string): string {
  return word.toLowerCase().replace(/./gu, (letter) => `[${ACCENTED.find((set) => set.includes(letter)) ?? letter}]`);
}

function termPattern({ words }: Term): string {
  const between = '[\\s\\0-/:-@\\[-`{-\\xbf\\u2000-\\u2bff\\u3000-\\u303f\\uff00-\\uff0f\\uff1a-\\uff20\\p{M}]';
  return words.map((word) => partsOf(word).map(wordPattern).join('[_ -]?')).join(`${between}{0,200}`);
}

/** Finds a query's terms in a text, anywhere in a word. */
export class Highlighter {
  readonly #terms: RegExp[];
  readonly #any: RegExp;

  constructor({ terms }: SearchQuery) {
    const patterns = terms.map(termPattern);
    this.#terms = patterns.map((pattern) => new RegExp(pattern, 'iu'));
    this.#any = new RegExp(patterns.toSorted((a, b) => b.length - a.length).join('|') || '(?!)', 'giu');
  }

  matches(raw: string): boolean {
    const text = searchable(raw);
    return this.#terms.every((term) => term.test(text));
  }

  /** One line of text around the match that has the most terms near it, and that starts a word if one does. */
  snippet(raw: string): Snippet {
    const text = searchable(raw);
    let best = { index: 0, worth: 0 };
    let tried = 0;
    for (const { index } of text.matchAll(this.#any)) {
      const near = text.slice(index, index + LENGTH - BEFORE);
      const startsWord = !/[a-z][a-z]/.test(text.slice(Math.max(index - 1, 0), index + 1));
      const worth = this.#terms.filter((term) => term.test(near)).length + (startsWord ? 0.5 : 0);
      if (worth > best.worth) best = { index, worth };
      if (worth > this.#terms.length || ++tried === 30) break;
    }
    const from = Math.max(best.index - BEFORE, 0);
    const lead = text.slice(from, best.index).replace(from > 0 ? /^[\udc00-\udfff]|^\S{0,20}\s/ : /^/, '');
    const rest = text.slice(best.index, best.index + 4 * LENGTH);
    const line = (lead + rest).replace(/[\s\p{Cc}]+/gu, ' ').trim();
    const isCut = line.length > LENGTH || best.index + rest.length < text.length;
    const snippet = `${from > 0 ? '…' : ''}${line.slice(0, LENGTH).toWellFormed()}${isCut ? '…' : ''}`;
    return {
      snippet,
      marks: [...snippet.matchAll(this.#any)].map(({ index, 0: { length } }) => [index, index + length]),
    };
  }
}
