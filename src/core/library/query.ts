import { refuse } from '../phrase.ts';
import { ROLES, type Passage, type PassageRole } from './passages.ts';
import { partsOf, wordsOf } from './words.ts';

/** Words that must follow one another. */
export interface Term {
  words: string[];
  /** `asked` ends in `*`. `allowed` may be a part of a word, and is tried as one if whole words find too few. */
  prefix: 'asked' | 'allowed' | 'no';
  isQuoted: boolean;
}

export interface SearchQuery {
  terms: Term[];
  roles: PassageRole[];
  /** In lower case, as are `projects`. An empty list allows all. */
  tools: string[];
  projects: string[];
  /** The ends of paths. */
  files: string[];
}

export const SEARCH_LIMITS = { library: 50, most: 1600, session: 200, queryChars: 1000 };

const ROLE_NAMES = new Map<string, PassageRole[]>([
  ...ROLES.map((role): [string, PassageRole[]] => [role, [role]]),
  ['tool', ['call', 'result']],
  ['toolresult', ['result']],
]);

/** Shorter prefixes match much of the library, and say little. */
const SHORTEST_PREFIX = 3;
/** Each term that is looked for inside words adds up to 200 others to a query. */
const MOST_MIDDLES = 4;

function rolesNamed(name: string): PassageRole[] {
  const roles = ROLE_NAMES.get(name) ?? [...ROLE_NAMES].flatMap(([key, named]) => (key.startsWith(name) ? named : []));
  if (roles.length > 0) return roles;
  return refuse('There is no role “{name}”. Use one of: {roles}.', { name, roles: [...ROLES, 'tool'].join(', ') });
}

/** Any text is a query. Punctuation only separates words, and a quote that is not closed runs to the end. */
export function parseQuery(text: string): SearchQuery {
  const limit = SEARCH_LIMITS.queryChars;
  if (text.length > limit) refuse('A search is limited to {limit} characters.', { limit });
  const query: SearchQuery = { terms: [], roles: [], tools: [], projects: [], files: [] };
  const pieces = /(?:(role|tool|project|file):)?(?:["“]([^"”]*)(["”]?)(\*?)|([^\s"“]+))|\S/gi;
  for (const [, filter, quoted, closed, star, bare] of text.normalize('NFC').matchAll(pieces)) {
    const value = quoted ?? bare ?? '';
    const name = value.toLowerCase();
    const words = wordsOf(value);
    if (/^role$/i.test(filter)) query.roles.push(...rolesNamed(name));
    else if (filter && !value) continue;
    else if (/^file$/i.test(filter)) query.files.push(value);
    else if (filter) query[/^tool$/i.test(filter) ? 'tools' : 'projects'].push(name);
    else if (words.length > 0 && !/^(role|tool|project|file):$/i.test(bare)) {
      const isOpen = !closed && words[words.length - 1].length >= SHORTEST_PREFIX;
      query.terms.push({
        words,
        prefix: star || value.endsWith('*') ? 'asked' : isOpen ? 'allowed' : 'no',
        isQuoted: Boolean(closed),
      });
    }
  }
  return { ...query, roles: query.roles.length > 0 ? query.roles : [...ROLES] };
}

export function isEmptyQuery({ terms, roles, tools, projects, files }: SearchQuery): boolean {
  return (
    [terms, tools, projects, files].every(({ length }) => length === 0) && ROLES.every((role) => roles.includes(role))
  );
}

/** Every word is inside quotes and holds none, so no text can be taken for syntax. */
function quote(phrase: string[]): string {
  return `"${phrase.join(' ')}"`;
}

function spellingsOf({ words, prefix }: Term, withPrefixes: boolean): string[] {
  const star = prefix === 'asked' || (prefix === 'allowed' && withPrefixes) ? '*' : '';
  const spellings = [quote(words) + star];
  const parts = words.flatMap(partsOf);
  if (parts.length > words.length) spellings.push(quote(parts));
  // `Name.ts` in `getUserName.ts`: the index has the endings of an identifier, but not in their place in the text.
  if (withPrefixes && prefix === 'allowed' && words.length > 1 && /^[A-Z]/.test(words[0])) {
    spellings.push(`(${quote(words.slice(0, 1))} AND ${quote(words.slice(1))}${star})`);
  }
  return spellings;
}

function allOf(terms: string[][]): string {
  return terms.map((spellings) => `(${spellings.join(' OR ')})`).join(' AND ');
}

/** The query in FTS5's language. */
export function matchExpression({ terms }: SearchQuery, withPrefixes: boolean): string {
  return allOf(terms.map((term) => spellingsOf(term, withPrefixes)));
}

/** The same, but a term may also start inside one of the library's words. It is '' if that adds nothing. */
export function middleExpression(
  { terms }: SearchQuery,
  wordsHolding: (part: string, where: 'anywhere' | 'at the end') => string[],
): string {
  const middles = terms.map(({ words: [first, ...rest], prefix, isQuoted }, at) => {
    if (isQuoted || prefix === 'asked' || first.length < SHORTEST_PREFIX || at >= MOST_MIDDLES) return [];
    if (rest.length === 0) return wordsHolding(first, 'anywhere').map((word) => quote([word]));
    return wordsHolding(first, 'at the end').map((word) => quote([word, ...rest]) + (prefix === 'no' ? '' : '*'));
  });
  if (middles.every(({ length }) => length === 0)) return '';
  return allOf(terms.map((term, at) => [...spellingsOf(term, true), ...middles[at]]));
}

export function allowsPassage({ roles, tools }: SearchQuery, { role, tool }: Omit<Passage, 'text'>): boolean {
  return roles.includes(role) && (tools.length === 0 || tools.includes(tool.toLowerCase()));
}

/** A project is named by whole folders of its path, so `shop` is not `shop-admin`. */
export function allowsProject({ projects }: SearchQuery, cwd: string): boolean {
  const folders = (path: string): string => `/${path}/`.toLowerCase().replace(/[/\\]+/g, '/');
  return projects.length === 0 || projects.some((project) => folders(cwd).includes(folders(project)));
}
