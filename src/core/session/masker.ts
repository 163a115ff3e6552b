import { isRecord } from './entry.ts';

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

/** Every text in a value. One under a name is given with that name too, which may be what marks it as a secret. */
export function* textsIn(value: unknown): Generator<string> {
  if (typeof value === 'string') yield value;
  else if (Array.isArray(value)) for (const item of value) yield* textsIn(item);
  else if (isRecord(value)) {
    for (const [key, field] of Object.entries(value)) {
      if (!isOpaque(value, key)) yield* textsIn(field);
      yield typeof field === 'string' && field.length < 500 ? `${key}: "${field}"` : key;
    }
  }
}

const inJson = (text: string): string => JSON.stringify(text).slice(1, -1);
const asPattern = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

export function sampleOf({ kind, text, masked }: Secret): string {
  if (kind === 'word' || kind === 'home') return text;
  return masked === MASK ? `${text.slice(0, Math.min(text.length >> 2, 10))}…` : masked;
}

/** Replaces each secret wherever it stands, also where JSON inside a text has escaped it. */
export class Masker {
  readonly #byText = new Map<string, { secret: Secret; masked: string }>();
  readonly #counts = new Map<Secret, number>();
  readonly #pattern: RegExp;

  constructor(secrets: Secret[]) {
    for (const secret of secrets) {
      this.#byText.set(inJson(secret.text), { secret, masked: inJson(secret.masked) });
      this.#byText.set(secret.text, { secret, masked: secret.masked });
    }
    const longestFirst = [...this.#byText.keys()].sort((a, b) => b.length - a.length);
    this.#pattern = new RegExp(longestFirst.map(asPattern).join('|') || '(?!)', 'g');
  }

  text(text: string): string {
    return text.replace(this.#pattern, (found) => {
      const { secret, masked } = this.#byText.get(found) as { secret: Secret; masked: string };
      this.#counts.set(secret, (this.#counts.get(secret) ?? 0) + 1);
      return masked;
    });
  }

  /** A copy with every text masked. */
  value<Value>(value: Value, isFree = false): Value {
    if (typeof value === 'string') return this.text(value) as Value;
    if (Array.isArray(value)) return value.map((item: unknown) => this.value(item, isFree)) as Value;
    if (!isRecord(value)) return value;
    const fields = Object.entries(value).map(([key, field]) => {
      if (isOpaque(value, key) || (!isFree && STRUCTURAL.test(key))) return [key, field];
      return [isFree ? this.text(key) : key, this.value(field, isFree || FREE.test(key))];
    });
    return Object.fromEntries(fields) as Value;
  }

  /** What has been masked so far. */
  get maskings(): Masking[] {
    return [...this.#counts].map(([secret, count]) => ({ kind: secret.kind, sample: sampleOf(secret), count }));
  }
}
