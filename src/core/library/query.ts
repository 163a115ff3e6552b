import { refuse } from '../phrase.ts';
import { ROLES, type Passage, type PassageRole } from './passages.ts';
import { partsOf, wordsOf } from './words.ts';

/** Words that must follow one another. */
export interface Term {
  words: string[];
  /** `asked` ends in `*`. `allowed` may be an unfinished word, and is tried as a prefix if whole words find too few. */
  prefix: 'asked' | 'allowed' | 'no';
}

export interface SearchQuery {
  terms: Term[];
  roles: PassageRole[];
  /** In lower case, as are `projects`. An empty list allows all. */
  tools: string[];
  projects: string[];
}

export const SEARCH_LIMITS = { library: 50, session: 200, queryChars: 1000 };

const ROLE_NAMES = new Map<string, PassageRole[]>([
  ...ROLES.map((role): [string, PassageRole[]] => [role, [role]]),
  ['tool', ['call', 'result']],
  ['toolresult', ['result']],
]);

/** Shorter prefixes match much of the library, and say little. */
const SHORTEST_PREFIX = 3;

function rolesNamed(name: string): PassageRole[] {
  const roles = ROLE_NAMES.get(name) ?? [...ROLE_NAMES].flatMap(([key, named]) => (key.startsWith(name) ? named : []));
  if (roles.length > 0) return roles;
  return refuse('There is no role “{name}”. Use one of: {roles}.', { name, roles: [...ROLES, 'tool'].join(', ') });
}

/** Any text is a query. Punctuation only separates words, and a quote that is not closed runs to the end. */
export function parseQuery(text: string): SearchQuery {
  const limit = SEARCH_LIMITS.queryChars;
  if (text.length > limit) refuse('A search is limited to {limit} characters.', { limit });
  const query: SearchQuery = { terms: [], roles: [], tools: [], projects: [] };
  const pieces = /(?:(role|tool|project):)?(?:["“]([^"”]*)(["”]?)(\*?)|([^\s"“]+))|\S/gi;
  for (const [, filter, quoted, closed, star, bare] of text.matchAll(pieces)) {
    const value = quoted ?? bare ?? '';
    const name = value.toLowerCase();
    const words = wordsOf(value);
    if (/^role$/i.test(filter)) query.roles.push(...rolesNamed(name));
    else if (filter) query[/^tool$/i.test(filter) ? 'tools' : 'projects'].push(name);
    else if (words.length > 0 && !/^(role|tool|project):$/i.test(bare)) {
      const isOpen = !closed && words[words.length - 1].length >= SHORTEST_PREFIX;
      query.terms.push({ words, prefix: star || value.endsWith('*') ? 'asked' : isOpen ? 'allowed' : 'no' });
    }
  }
  return { ...query, roles: query.roles.length > 0 ? query.roles : [...ROLES] };
}

/** The query in FTS5's language. Every word is inside quotes and holds none, so no text can be taken for syntax. */
export function matchExpression({ terms }: SearchQuery, withPrefixes: boolean): string {
  const spell = ({ words, prefix }: Term): string => {
    const star = prefix === 'asked' || (prefix === 'allowed' && withPrefixes) ? '*' : '';
    const quote = (phrase: string[]): string => `"${phrase.join(' ')}"`;
    const spellings = [quote(words) + star];
    const parts = words.flatMap(partsOf);
    if (parts.length > words.length) spellings.push(quote(parts));
    // `Name.ts` in `getUserName.ts`: the index has the endings of an identifier, but not in their place in the text.
    if (withPrefixes && prefix === 'allowed' && words.length > 1 && /^[A-Z]/.test(words[0])) {
      spellings.push(`(${quote(words.slice(0, 1))} AND ${quote(words.slice(1))}${star})`);
    }
    return `(${spellings.join(' OR ')})`;
  };
  return terms.map(spell).join(' AND ');
}

export function allowsPassage({ roles, tools }: SearchQuery, { role, tool }: Omit<Passage, 'text'>): boolean {
  return roles.includes(role) && (tools.length === 0 || tools.includes(tool.toLowerCase()));
}

/** A project is named by whole folders of its path, so `shop` is not `shop-admin`. */
export function allowsProject({ projects }: SearchQuery, cwd: string): boolean {
  const folders = (path: string): string => `/${path}/`.toLowerCase().replace(/[/\\]+/g, '/');
  return projects.length === 0 || projects.some((project) => folders(cwd).includes(folders(project)));
}
