/** Finds the credentials that secretlint's rules leave: by the name or the place that they are given in, or by their form. */
import { MASK, type Secret } from './masker.ts';

const either = (...patterns: RegExp[]): string => patterns.map(({ source }) => source).join('|');

/** The last word of a name such as `DB_PASSWORD`, `apiKey` or `X-Auth-Token`. */
const NAME = /(?:pass(?:word|wd|phrase)?|pwd|secret|token|credentials?|key|密码|口令|密钥|令牌)/;
const STAGE = /(?:_(?:base|prod|production|live|staging|dev|test|\d))?/;
const SIGN = either(
  /[\\"'`*\]]{0,3}(?:: \w{3,9}(?= =))?[ \t]{0,30}(?::=|=>|[:=：是为]|(?<= )is:? )\*{0,2}[ \t]{0,30}/,
  /\\?["'], ?(?=\\?["'])/,
  /["']?\r?\n[ \t]{1,30}value: /,
  /[> ]/,
);
const VALUE = either(/(?<quote>\\?["'`])((?:(?!\k<quote>)[^\r\n]){4,4000})\k<quote>/, /([!#-&(-[\]-_a-~]{4,4000})/);
const ASSIGNMENT = new RegExp(`(${NAME.source})${STAGE.source}(?=(${SIGN})(?:${VALUE}))`, 'gi');

const PASSWORD_NAME = /pass(word|wd|phrase)|[_.-]pass$|(^|[_.-])pwd$|密码|口令/i;
const TOKEN_NAME = new RegExp(
  either(
    /(secret|token|credentials?|密钥|令牌)$/,
    /(api|access|account|app|auth|client|encryption|license|master|private|secret|signing|subscription)[_ -]?key$/,
  ),
  'i',
);

/** The first group of each is the credential. */
const PLACES: [kind: string, pattern: RegExp][] = [
  ['password', /:\/\/[^\s:/@"']{0,100}:([^\s/"']{3,200})@[\w[]/g],
  ['password', /\b(?:mysql\w*|mariadb)\b[^\n|;&]{0,200}? -p["']?([^\s"'\\]{4,200})/g],
  ['password', /\bcurl\b[^\n|;&]{0,300}? (?:-u|--user) ["']?[^\s:"']{1,100}:([^\s"'\\]{4,200})/g],
  [
    'password',
    /\b(?:sshpass -p|(?:redis-cli|docker login)\b[^\n|;&]{0,200}? -(?:a|p(?! \d+\s))) ["']?([^\s"'\\]{4,200})/g,
  ],
  ['password', /\bidentified by '([^\n']{4,200})'/gi],
  ['token', /:\/\/([\w-]{20,200})@\w/g],
  ['token', /[?&](?:key|sig|(?:X-\w+-)?Signature)=([\w%+/=-]{24,2000})/gi],
  ['token', /"(?:key|auth|access|refresh)\\?": ?\\?"(?![\da-f]{8}-)([\w+/=.-]{24,4000})\\?"/g],
  ['token', /\b(?:Bearer |authorization\\?["']?: ?\\?["']?(?:\w{3,10} )?)([\w.~+/=-]{16,4000})/gi],
  ['token', /\bcookie\\?["']?: (?:[^\n]{0,1000}?[ ;"'])??[\w.-]*(?:sess|sid|auth)[\w.-]*=([\w%.+/=:-]{16,4000})/gi],
  ['token', /\/api\/webhooks\/\d+\/([\w-]{40,200})/g],
];

const TOKEN_FORM = either(
  /eyJ[\w-]{10,2000}\.eyJ[\w-]{10,8000}\.[\w-]{10,2000}/,
  /(?:sk|xai|gsk|whsec|pplx|GOCSPX|AGE-SECRET-KEY)[-_][\w-]{20,300}/,
  /(?:pypi-AgE|ya29\.)[\w-]{50,2000}|AIza[\w-]{35}|A[KS]IA[A-Z\d]{16}/,
);

/** It may be cut short, or have a diff's marks or line numbers. */
const PRIVATE_KEY = [
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----[^]{0,120}?[A-Za-z\d+/]{60,5000}/,
  /(?:[^A-Za-z]{1,20}?(?:r\\)?[A-Za-z\d+/]{40,100}){0,200}/,
  /(?:[^]{0,100}?-----END [A-Z ]{0,40}-----)?/,
];

/** These need no name. */
const FORMS: [kind: string, pattern: RegExp][] = [
  ['token', new RegExp(String.raw`(?<![\w-])(?=[\w.-]{0,60}[A-Z\d])(?:${TOKEN_FORM})(?![\w-])`, 'g')],
  ['token', /(?<!\d)\d{8,10}:AA[\w-]{33}(?![\w-])/g],
  ['token', /(?<=Authorization\\?["']?: ?\\?["']?Basic )[A-Za-z\d+/]{12,400}={0,2}/g],
  ['privatekey', new RegExp(PRIVATE_KEY.map(({ source }) => source).join(''), 'g')],
];

/** A variable, an expression, a path, a type or a stand-in. */
const NO_VALUE = new RegExp(
  either(
    /^(\$[{(]|\$[a-z_]+\d?$|\$[A-Z\d_]+$|[<{[*(]|%\(|%\w+%$|%s\b|[~.]*\/[a-z._-]+(\/|$)|https?:)|\$\{|\[masked/,
    /^(process|os|env|this|self)\.|^(your|example|placeholder|x{4}|\.{3})/,
    /^(string|number|bool(ean)?|true|false|null|none|undefined|required|optional|text|password|secret)$/,
  ),
  'i',
);

const EXPRESSION = /[([]|^[a-z_]+[?!]?\.[a-z_]+\b/i;

/** What is left of a value without the words that an identifier is made of. */
const unworded = (value: string): string =>
  value.replace(/[A-Za-z][a-z]{2,}|[A-Z]{3,}(?![a-z])|[_.-]/g, (word) => (/[aeiouy_.-]/i.test(word) ? '' : word));
const isWords = (value: string): boolean => unworded(value).length < 4;

function isRandom(kind: string, value: string): boolean {
  if (value.length < (kind === 'token' ? 16 : 8) || /[^!-~]/.test(value) || !/[a-z]/i.test(value)) return false;
  if (kind === 'token' && isWords(value)) return false;
  return /\d/.test(value) || (/^[a-z]{16,}$/i.test(value) && unworded(value).length > value.length / 4);
}

const anywhere = (kind: string, text: string): Secret => ({ kind, text, masked: MASK });

/** A weak password is an ordinary word elsewhere, so it is masked only beside its name. */
function inPlace(kind: string, text: string, value: string): Secret {
  const at = text.lastIndexOf(value);
  return { kind, text, masked: text.slice(0, at) + MASK + text.slice(at + value.length) };
}

function kindOf(name: string): string | undefined {
  if (PASSWORD_NAME.test(name) && name !== 'PWD') return 'password';
  return TOKEN_NAME.test(name) || /(?<!PUBLIC|PUBLISHABLE|CACHE)_KEY$/.test(name) ? 'token' : undefined;
}

function assigned(text: string, match: RegExpExecArray): Secret | undefined {
  const { 0: ending, 1: word, 2: sign, 3: quote = '', 4: quoted, 5: bare, index } = match;
  const before = text.slice(Math.max(index - 80, 0), index);
  const [stem] = /(?:\b(?:api|access|secret) |[\w.-]*)$/i.exec(before) as RegExpExecArray;
  const kind = kindOf(stem + word);
  if (!kind) return undefined;

  const from = index + ending.length + sign.length + quote.length;
  const isVariable = /^[A-Z\d_]+$/.test(stem + ending);
  const startsLine = /(^|\n)[\s\d+-]*(export )?$/.test(before.slice(0, before.length - stem.length));
  const isWholeLine = startsLine && /^(\r?\n|$)/.test(text.slice(from + (bare?.length ?? 0)).slice(0, 2));
  const isEnvLine = isVariable && sign === '=' && isWholeLine;
  const value = quoted ?? (isEnvLine ? bare : bare.split(/[;,&)<}]/)[0].replace(/\.$/, ''));
  if (value.length < 4 || NO_VALUE.test(value)) return undefined;

  const isCode = EXPRESSION.test(value) || (/ = |^[ >]$/.test(sign) && isWords(value));
  if (isCode && !quote && !isEnvLine) return undefined;
  const isListed = sign.includes(',');
  if (isRandom(kind, value) && !(isListed && isWords(value))) return anywhere(kind, value);

  const mayBeWeak = kind === 'password' || /secret(_key)?$/i.test(stem + word);
  const isSetting = quote
    ? !isListed && (isVariable || (/[:=]/.test(sign) && quote !== '`' && /^[!-~]+$/.test(value)))
    : (sign === '=' && text[from + value.length] !== ',') || (sign === ': ' && (isVariable || isWholeLine));
  if (!mayBeWeak || !isSetting || (!isVariable && !quote && /pass|secret/i.test(value))) return undefined;
  return inPlace(kind, text.slice(index - stem.length, from + value.length + quote.length), value);
}

export function* credentialsIn(text: string): Generator<Secret> {
  for (const [kind, pattern] of PLACES) {
    for (const [whole, given] of text.matchAll(pattern)) {
      const value = given.replace(/\.$/, '');
      if (NO_VALUE.test(value)) continue;
      if (isRandom(kind, value)) yield anywhere(kind, value);
      else if (kind === 'password') yield inPlace(kind, whole, value);
    }
  }
  for (const match of text.matchAll(ASSIGNMENT)) {
    const secret = assigned(text, match);
    if (secret) yield secret;
  }
  for (const [kind, pattern] of FORMS) for (const [value] of text.matchAll(pattern)) yield anywhere(kind, value);
}
