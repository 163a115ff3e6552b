/** Finds credentials that no vendor's prefix gives away, by the name or the place that they are given in. */
import { MASK, type Secret } from '../session/masker.ts';

const PASSWORD = String.raw`(?:pass(?:word|wd|phrase)|_pass|_pwd)`;
const KEY = String.raw`(?:secret|token|credentials?|(?:api|access|private|secret|auth)[_-]?key)`;
const QUOTED = String.raw`\\?["']?\s{0,3}(?::|=>?)\s{0,3}\\?["']([^\s"'\\]{4,500})`;
const BARE = String.raw`(?:=|: | is )([^\s"'\\;,&()\x60]{4,500})(?![^\s"'\\;,&)\x60])`;

/** The first group of each is the credential. */
const RULES: [kind: string, pattern: RegExp][] = [
  ['password', /:\/\/[^\s:/@"']{0,100}:([^\s/"']{3,200})@[\w[]/g],
  ['password', new RegExp(PASSWORD + QUOTED, 'gi')],
  ['password', new RegExp(PASSWORD + BARE, 'gi')],
  ['token', new RegExp(KEY + QUOTED, 'gi')],
  ['token', new RegExp(KEY + BARE, 'gi')],
  ['token', /\b(?:Bearer|Basic) ([\w.~+/=-]{16,4000})/g],
  ['token', /(?<![\w-])(eyJ[\w-]{10,2000}\.eyJ[\w-]{10,8000}\.[\w-]{10,2000})/g],
  ['token', /(?<![\w-])((?:sk|xai|gsk)[-_][\w-]{20,300}|AIza[\w-]{35}|A[KS]IA[A-Z\d]{16})(?![\w-])/g],
];

/** A variable, an expression or a stand-in. */
const NO_VALUE = /^[$<{%[*]|^(process|os|env|this|self)\.|^(your|example|placeholder|x{4}|\.{3})/i;
const isRandom = (value: string, least: number): boolean =>
  value.length >= least && /\d/.test(value) && /[a-z]/i.test(value);

export function* credentialsIn(text: string): Generator<Secret> {
  for (const [kind, pattern] of RULES) {
    for (const { 0: whole, 1: given, index } of text.matchAll(pattern)) {
      const value = given.replace(/\.$/, '');
      if (NO_VALUE.test(value)) continue;
      if (isRandom(value, kind === 'token' ? 16 : 8)) yield { kind, text: value, masked: MASK };
      else if (kind === 'password' && isSetting(whole, text[index + whole.length])) {
        // A weak password is an ordinary word elsewhere, so it is masked only beside its name.
        const at = whole.lastIndexOf(value);
        yield { kind, text: whole, masked: whole.slice(0, at) + MASK + whole.slice(at + value.length) };
      }
    }
  }
}

/** Tells `PASSWORD=word`, an address and a quoted value from prose, and from code such as `password: string`. */
function isSetting(match: string, next = ''): boolean {
  return /^(:\/\/|[A-Z_]+(=|: ))|["']/.test(match) || (/^\w+=/.test(match) && /[\s&]|^$/.test(next));
}
