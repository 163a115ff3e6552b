import { isRecord } from './entry.ts';
import { withoutColours } from './message.ts';

/** Text that must not be passed on. */
export interface Secret {
  /** The rule that found it, `word` for what the user named, or `home`. */
  kind: string;
  text: string;
  /** What stands in its place. */
  masked: string;
}

/** A secret as it may be shown, and how often it was masked. */
export interface Masking {
  kind: string;
  sample: string;
  count: number;
}

export const MASK = '[masked]';

/** Fields that hold the file's own structure, unless they are among a tool's arguments or details. */
const STRUCTURAL = /^(type|role|api|provider|model|stopReason|customType|mimeType|timestamp|id|.*Ids?)$/;
const FREE = /^(arguments|details)$/;

/** Bytes and a provider's signatures, which hold no readable text. OpenAI's reasoning item is JSON, and does. */
function isOpaque(holder: Record<string, unknown>, key: string): boolean {
  if (key === 'data') return holder.type === 'image';
  return /^(thinking|thought|text)Signature$/.test(key) && !String(holder[key]).startsWith('{');
}

const withName = (key: string, field: string): string => `${key}: "${field}"`;

/** Every text in a value. One under a name is given with that name too, which may be what marks it as a secret. */
export function* textsIn(value: unknown): Generator<string> {
  if (typeof value === 'string') yield withoutColours(value);
  else if (Array.isArray(value)) for (const item of value) yield* textsIn(item);
  else if (isRecord(value)) {
    for (const [key, field] of Object.entries(value)) {
      if (!isOpaque(value, key)) yield* textsIn(field);
      yield typeof field === 'string' && field.length < 4000 && !isOpaque(value, key) ? withName(key, field) : key;
    }
  }
}

const inJson = (text: string): string => JSON.stringify(text).slice(1, -1);
export const asPattern = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

export function sampleOf({ kind, text, masked }: Secret): string {
  if (kind === 'word' || kind === 'home') return text;
  return masked === MASK ? `${text.slice(0, Math.min(text.length >> 2, 10))}…` : masked;
}

/** So much of a secret tells it where a title or a summary has cut it short. */
const HEAD = 8;

/** A trim or a quotation may keep some lines of a private key without the rest. */
const linesOf = ({ kind, text }: Secret): string[] =>
  kind === 'privatekey' ? (text.replaceAll('\\n', '\n').match(/[A-Za-z\d/][A-Za-z\d+/=]{23,}/g) ?? []) : [];

/** Replaces each secret wherever it stands, also where JSON inside a text has escaped it or a colour has split it. */
export class Masker {
  readonly #byText = new Map<string, { secret: Secret; masked: string }>();
  readonly #counts = new Map<Secret, number>();
  readonly #pattern: RegExp;
  readonly #long: Secret[];
  readonly #cutShort: RegExp;

  constructor(secrets: Secret[]) {
    const distinct = [...new Map(secrets.map((secret) => [secret.text, secret])).values()];
    for (const secret of distinct) {
      for (const line of linesOf(secret)) this.#byText.set(line, { secret, masked: MASK });
      this.#byText.set(inJson(secret.text), { secret, masked: inJson(secret.masked) });
      this.#byText.set(secret.text, { secret, masked: secret.masked });
    }
    const patterns = [...this.#byText]
      .sort(([a], [b]) => b.length - a.length)
      .map(([text, { secret }]) =>
        secret.kind === 'home' ? `(?<![\\w.~-])${asPattern(text)}(?![\\w-]|\\.\\w)` : asPattern(text),
      );
    this.#pattern = new RegExp(patterns.join('|') || '(?!)', 'g');
    this.#long = distinct.filter(({ text, masked }) => masked === MASK && text.length > HEAD);
    const heads = new Set(this.#long.map(({ text }) => asPattern(text.slice(0, HEAD))));
    this.#cutShort = new RegExp(`(?:${[...heads].join('|') || '(?!)'})[^\\s…]{0,300}(?=…)`, 'g');
  }

  text(given: string): string {
    const plain = withoutColours(given);
    let masked = plain.replace(this.#pattern, (found) => {
      const { secret, masked } = this.#byText.get(found) as { secret: Secret; masked: string };
      this.#count(secret);
      return masked;
    });
    if (masked.includes('…')) {
      masked = masked.replace(this.#cutShort, (start) => {
        const secret = this.#long.find(({ text }) => text.startsWith(start));
        if (secret) this.#count(secret);
        return secret ? MASK : start;
      });
    }
    return masked === plain ? given : masked;
  }

  /** A copy with every text masked. */
  value<Value>(value: Value, isFree = false): Value {
    if (typeof value === 'string') return this.text(value) as Value;
    if (Array.isArray(value)) return value.map((item: unknown) => this.value(item, isFree)) as Value;
    if (!isRecord(value)) return value;
    const fields = Object.entries(value).map(([key, field]) => {
      if (isOpaque(value, key) || (!isFree && STRUCTURAL.test(key))) return [key, field];
      const named = typeof field === 'string' && this.#byText.get(withName(key, field));
      if (named) this.#count(named.secret);
      const masked = named ? MASK : this.value(field, isFree || FREE.test(key));
      // Providers take no bracket in a tool's name.
      const isToolName = !isFree && (key === 'toolName' || (key === 'name' && value.type === 'toolCall'));
      if (isToolName && typeof masked === 'string') return [key, masked.replaceAll(MASK, 'masked')];
      return [isFree ? this.text(key) : key, masked];
    });
    return Object.fromEntries(fields) as Value;
  }

  /** The secrets that have been met so far. */
  get met(): Secret[] {
    return [...this.#counts.keys()];
  }

  /** What has been masked so far. */
  get maskings(): Masking[] {
    return [...this.#counts].map(([secret, count]) => ({ kind: secret.kind, sample: sampleOf(secret), count }));
  }

  #count(secret: Secret): void {
    this.#counts.set(secret, (this.#counts.get(secret) ?? 0) + 1);
  }
}
