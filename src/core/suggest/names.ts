import type { ContextItem } from '../context/context.ts';
import { credentialsIn } from '../session/credentials.ts';
import { fullTextOf } from '../session/message.ts';
import { markerIn } from '../trim/cuts.ts';
import type { Stretch } from './stretches.ts';

/** An identifier, a file or an option: something that the model cannot guess once it is gone. */
export interface Name {
  index: number;
  /** As it is written where it is at home. */
  text: string;
  holders: Stretch[];
  /** The holders that define it, or name it as a file. */
  definers: Stretch[];
}

const WORD = /(?<![\w-])-{0,2}(\w[\w-]{3,47})(?![\w-])(\.[a-z]{1,5}(?![\w(.]))?/g;
const CODE_LIKE = /[a-z][A-Z]|[A-Za-z\d][_-][A-Za-z\d]|[a-z]\d|\d[a-z]/;
/** A time, a size or a date. */
const MEASURE = /^\d+[a-zA-Z]{1,3}$|^[\d_T-]+$/;
const EXTENSION =
  /^\.([cm]?[jt]sx?|json[cl]?|md|py|rs|go|java|kt|rb|php|cs|[ch]|[ch]pp|s?css|html|vue|sql|sh|ya?ml|toml|csv|txt|swift|lua|zig|exs?)$/;
const DEFINES =
  /\b(?:function\*?|class|interface|type|enum|struct|trait|def|fn|func|export (?:const|let)|private|public|protected|static|async|get) $/;
/** oh-my-pi's `12ab|`, and the numbers of `cat -n`, `grep -n` and diffs. */
const GUTTER = /^\s*(?:[\w./-]+[:-])?[-+*]? ?\d+(?:[a-z]{2}\||[:|\t→-])|^[-+](?![-+])/;

/** A line as it reads in its file. */
export function bareLine(line: string): string {
  return line.replace(GUTTER, '').trim();
}

export interface Names {
  all: Name[];
  /** By the index of a stretch. */
  held: Name[][];
}

/** A password looks like a name. Listed without what it was assigned to, it could no longer be found and masked. */
function secretWordsIn(stretches: Stretch[]): Set<string> {
  const secrets = [...credentialsIn(stretches.map(({ text }) => text).join('\n'))];
  return new Set(
    secrets.flatMap(({ text, masked }) =>
      [...text.matchAll(WORD)].flatMap(([, word]) => (masked.includes(word) ? [] : word)),
    ),
  );
}

export function namesOf(stretches: Stretch[]): Names {
  const secret = secretWordsIn(stretches);
  const byKey = new Map<string, Name>();
  const held = stretches.map((stretch) => {
    const { text } = stretch;
    const own: Name[] = [];
    const listed = markerIn(text)?.names;
    for (const match of text.matchAll(WORD)) {
      const [, word, extension = ''] = match;
      const isFile = EXTENSION.test(extension);
      const isCode = CODE_LIKE.test(word) && !MEASURE.test(word);
      const mayDefine =
        text[match.index - 1] === ' ' && (isCode || /[(:<]|^ [{=]/.test(text.substr(match.index + word.length, 2)));
      const defines = isFile || (mayDefine && DEFINES.test(text.slice(Math.max(match.index - 16, 0), match.index)));
      if (secret.has(word) || (!defines && !isCode && !listed?.includes(word))) continue;

      const name = byKey.get(word) ?? { index: byKey.size, text: word, holders: [], definers: [] };
      byKey.set(word, name);
      if (name.holders.at(-1) !== stretch) {
        name.holders.push(stretch);
        own.push(name);
      }
      if (defines && name.definers.at(-1) !== stretch) name.definers.push(stretch);
    }
    return own;
  });
  return { all: [...byKey.values()], held };
}

/** A name as a stretch writes it: a file with its extension, an option with its dashes. */
export function spellingIn({ text }: Stretch, name: Name): string {
  const at = text.indexOf(name.text);
  const extension = /^\.[a-z]+/.exec(text.slice(at + name.text.length, at + name.text.length + 8))?.[0] ?? '';
  const dashes = text.slice(Math.max(at - 2, 0), at) === '--' ? '--' : '';
  return dashes + name.text + (EXTENSION.test(extension) ? extension : '');
}

/** The words that the model or the user wrote in `items`. */
export function namesUsedIn(items: ContextItem[]): Set<string> {
  const written = items.filter(({ message }) => message.role === 'assistant' || message.role === 'user');
  return new Set(written.flatMap(({ message }) => [...fullTextOf(message).matchAll(WORD)].map(([, word]) => word)));
}
