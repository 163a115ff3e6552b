/** A sentence for the user, kept apart from its values so that the window can translate it. */
export interface Phrase {
  text: string;
  values?: PhraseValues;
}
export type PhraseValues = Record<string, string | number | Phrase>;

export function phrase(text: string, values?: PhraseValues): Phrase {
  return { text, values };
}

let pluralRules: Intl.PluralRules | undefined;

/** The English form for a count. It is also the key of a translation, which can so word a single thing in its own way. */
export function formFor(count: number, one: string, many: string): string {
  pluralRules ??= new Intl.PluralRules('en');
  return pluralRules.select(count) === 'one' ? one : many;
}

export function format({ text, values = {} }: Phrase, translate: (text: string) => string = String): string {
  return translate(text).replace(/\{(\w+)\}/g, (hole, name: string) => {
    const value = values[name] ?? hole;
    return typeof value === 'object' ? format(value, translate) : String(value);
  });
}

/** The refusals that a caller reacts to, beyond showing them. */
export type RefusalCode =
  | 'stale'
  | 'gone'
  | 'disconnected'
  | 'version-1'
  | 'unfinished'
  | 'left-behind'
  | 'pi-behind'
  | 'stopped'
  | 'replaced'
  | 'not-a-session';

/** A request that Coppice declines, with the cause in the user's words. */
export class Refusal extends Error {
  override name = 'Refusal';
  readonly phrase: Phrase;
  readonly code?: RefusalCode;

  constructor(reason: Phrase, code?: RefusalCode) {
    super(format(reason));
    this.phrase = reason;
    this.code = code;
  }
}

export function refuse(text: string, values?: PhraseValues, code?: RefusalCode): never {
  throw new Refusal(phrase(text, values), code);
}

export function reasonOf(error: unknown): Phrase {
  if (error instanceof Refusal) return error.phrase;
  return phrase('{cause}', { cause: error instanceof Error ? error.message : String(error) });
}
