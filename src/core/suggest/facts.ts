import type { Atom } from '../context/atoms.ts';
import type { ContextItem } from '../context/context.ts';
import { addTo } from '../group.ts';
import type { Message } from '../session/entry.ts';
import { fullTextOf, isFailure, isUnsent, textOf } from '../session/message.ts';
import { withoutEscapes } from '../transcript/text.ts';

export type FactKind = 'path' | 'identifier' | 'error' | 'wording';

export interface Fact {
  kind: FactKind;
  text: string;
  /** The position of the first atom of the range that holds it. */
  atom: number;
  /** A later prompt, reply or tool call mentions it. */
  usedLater: boolean;
}

const WORD = /[\w@~$./\\-]{4,}/g;
const LONGEST_WORD = 200;
const LONGEST_LINE = 300;
/** Chinese, Japanese and Korean say in three characters what takes eight letters. */
const DENSE_SCRIPT = /[\u3040-\ud7af]/;
const PATH =
  /[/\\][\w@.-]*\.[a-z]\w{0,7}$|^[\w.-]+\.(?:[cm]?[jt]sx?|json[cl]?|md|py|rs|go|java|kt|rb|php|cs|[ch]|[ch]pp|s?css|html|svelte|vue|sql|sh|ya?ml|toml|csv|txt|log|lock)$/;
const IDENTIFIER = /[a-z][A-Z]|[A-Za-z\d]_[A-Za-z\d]/;
const ERROR =
  /\b(?:\w{0,40}(?:Error|Exception)\b|error\b|ERROR\b|FAIL|fail(?:ed|ure)\b|fatal\b|panic|E[A-Z]{4,12}:)|[✗✘]/;

/** The paths and identifiers that a text names. */
export function factsInText(text: string): Map<string, FactKind> {
  const found = new Map<string, FactKind>();
  for (const word of new Set(text.match(WORD))) {
    if (word.length > LONGEST_WORD) continue;
    const bare = word.replace(/[.-]+$/, '');
    if (PATH.test(bare) && !bare.startsWith('//')) found.set(bare.replace(/^\.\//, ''), 'path');
    else if (IDENTIFIER.test(bare)) {
      for (const name of bare.split(/\W/))
        if (name.length >= 5 && name.length <= 60 && IDENTIFIER.test(name)) found.set(name, 'identifier');
    }
  }
  return found;
}

/** The lines of a failure that say what went wrong, word for word. */
export function errorLines(text: string, limit: number): string[] {
  const lines = text
    .split('\n')
    .map((line) => line.trim().slice(0, LONGEST_LINE).toWellFormed())
    .filter(Boolean);
  const telling = lines.length <= 3 ? lines : lines.filter((line) => ERROR.test(line));
  return [...new Set(telling.length > 0 ? telling : [lines[0], ...lines.slice(-2)])].slice(0, limit);
}

function factsOf(message: Message): Map<string, FactKind> {
  const found = factsInText(withoutEscapes(fullTextOf(message)));
  if (isFailure(message)) for (const line of errorLines(withoutEscapes(textOf(message)), 8)) found.set(line, 'error');
  if (message.role === 'user') {
    const sentences = textOf(message).split(/(?<=[.!?])\s+|(?<=[。！？])|\n/, 40);
    for (const sentence of sentences.map((text) => text.trim())) {
      if (sentence.length >= (DENSE_SCRIPT.test(sentence) ? 3 : 8) && !found.has(sentence))
        found.set(sentence.slice(0, LONGEST_LINE).toWellFormed(), 'wording');
    }
  }
  return found;
}

/** Where in a context each fact is stated, and where it is last used. */
export class FactIndex {
  readonly #byAtom: Map<string, FactKind>[] = [];
  readonly #holders = new Map<string, number[]>();
  readonly #lastUse = new Map<string, number>();

  /** `laterWork` follows the atoms. It stands as one more, which no range can hold. */
  constructor(atoms: Atom[], laterWork: ContextItem[] = []) {
    [...atoms, { items: laterWork }].forEach(({ items }, at) => {
      const held = new Map<string, FactKind>();
      for (const { message } of items) {
        if (isUnsent(message)) continue;
        const isUse = message.role === 'user' || message.role === 'assistant';
        for (const [text, kind] of factsOf(message)) {
          held.set(text, kind);
          if (isUse) this.#lastUse.set(text, at);
        }
      }
      for (const text of held.keys()) addTo(this.#holders, text, at);
      this.#byAtom.push(held);
    });
  }

  /**
   * The facts that the model would lose with atoms `first` to `last`, those used later first. One that is used later
   * counts unless something before the range introduces it; any other counts unless something that stays holds it.
   */
  onlyIn(first: number, last: number, isKept: (atom: number) => boolean): Fact[] {
    const facts = new Map<string, Fact | undefined>();
    for (let atom = first; atom <= last; atom++) {
      for (const [text, kind] of this.#byAtom[atom]) {
        if (facts.has(text)) continue;
        const usedLater = (this.#lastUse.get(text) ?? 0) > last;
        const isSafe = this.#holders.get(text)?.some((at) => (at < first || (at > last && !usedLater)) && isKept(at));
        facts.set(text, isSafe ? undefined : { kind, text, atom, usedLater });
      }
    }
    const order: FactKind[] = ['wording', 'error', 'path', 'identifier'];
    const rank = ({ usedLater, kind }: Fact): number => (usedLater ? 0 : order.length) + order.indexOf(kind);
    return [...facts.values()].filter((fact) => fact !== undefined).sort((a, b) => rank(a) - rank(b));
  }
}
