import type { FileUse, Hit, KnownFile } from '../../core/contract/library.ts';
import { passagesOf, ROLES, type Passage } from '../../core/library/passages.ts';
import {
  allowsPassage,
  isEmptyQuery,
  matchExpression,
  middleExpression,
  type SearchQuery,
} from '../../core/library/query.ts';
import { Highlighter } from '../../core/library/snippet.ts';
import { versionOf, type Entry, type Header } from '../../core/session/entry.ts';
import { migrate } from '../../core/session/migrate.ts';
import { parseLine, readBytes } from '../sessions/lines.ts';
import { withFile } from '../sessions/read-file.ts';
import type { SearchScope } from '../library/catalog.ts';
import type { Found } from '../library/discover.ts';
import type { IndexFile } from '../library/index-file.ts';
import { filesLike, resultsTouching, touchesOf, useOf, type Touches } from './file-history.ts';
import { hitOf } from './hit.ts';
import { openSearchIndex, tierOf, TIERS, type Tier } from './schema.ts';
import { baseOf } from './touches.ts';
import { wordsHolding } from './vocabulary.ts';

/** Of a word that is everywhere only the most recent uses are ranked, so that no query costs by the library. */
const CANDIDATES_A_HIT = 4;

const VERSION = "cursor ->> '$.header.version' AS version";

interface EntryLocation {
  path: string;
  /** As the header gives it. */
  version: Header['version'];
  entry: number;
  offset: number;
  length: number;
}

interface PassageLocation extends EntryLocation {
  part: number;
  /** The file has grown, and what was read before may have been changed since. */
  unchecked: number;
}

interface Narrowing {
  files: string;
  first: number | null;
  last: number | null;
}

interface Candidate {
  id: number;
  path: string;
  worth: number;
}

/** One run through the index. `taken` counts the hits of each session so far. */
interface Pass {
  query: SearchQuery;
  scope: SearchScope;
  narrowing?: Narrowing;
  taken: Map<string, number>;
}

/** Answers queries from the search index. */
export class Searcher {
  readonly #index: IndexFile;
  /** Which sessions the running statement still takes candidates from. SQLite asks before it ranks a passage. */
  #isWanted: (file: number) => boolean = () => false;
  #asking?: unknown;

  constructor(dataDir: string) {
    this.#index = openSearchIndex(dataDir);
  }

  /**
   * Best first, one hit an entry: whole words before their starts and their middles, talk before work, talk by BM25 and
   * work by recency. Filters alone give the latest passages, and a file alone every call that touched it.
   */
  search(query: SearchQuery, scope: SearchScope, onEmptied?: () => void): Promise<Hit[]> {
    const find = (): Hit[] => {
      if (isEmptyQuery(query)) return [];
      if (query.files.length === 0) return this.#passages(query, scope);
      const touches = touchesOf(this.#index, query.files, scope);
      const isAboutCalls = query.terms.length === 0 && query.roles.includes('call');
      if (isAboutCalls) return this.#calls(query, touches, scope);
      return this.#passages(query, { ...scope, among: touches.map(({ path }) => path) });
    };
    return this.#index.mending(() => this.#index.read(find), onEmptied);
  }

  fileHistory({ files }: SearchQuery, scope: SearchScope, onEmptied?: () => void): Promise<FileUse[]> {
    return this.#index.mending(() => touchesOf(this.#index, files, scope).map(useOf), onEmptied);
  }

  filesLike(text: string, scope: SearchScope, onEmptied?: () => void): Promise<KnownFile[]> {
    return this.#index.mending(() => filesLike(this.#index, text, scope), onEmptied);
  }

  resultsTouching(path: string, name: string, onEmptied?: () => void): Promise<number[]> {
    return this.#index.mending(() => resultsTouching(this.#index, path, name), onEmptied);
  }

  /** Whether the index holds a file as it is now. */
  holds({ path, stamp }: Found, onEmptied: () => void): Promise<boolean> {
    const sql = 'SELECT 1 FROM files WHERE path = ? AND stamp = ?';
    return this.#index.mending(() => Boolean(this.#index.sql(sql).get(path, stamp)), onEmptied);
  }

  close(): void {
    this.#index.close();
  }

  #passages(query: SearchQuery, scope: SearchScope): Hit[] {
    const { limit, among } = scope;
    const pass: Pass = { query, scope, narrowing: among && this.#narrowing(among), taken: new Map() };
    const highlighter = new Highlighter(query);
    const hits = new Map<string, Hit>();
    for (const expression of this.#expressions(query)) {
      for (const tier of TIERS) {
        for (const place of this.#ranked(tier, expression, pass)) {
          const key = `${place.offset} ${place.path}`;
          if (hits.has(key)) continue;
          const entry = readEntry(place);
          const passage = entry && passagesOf(entry).at(place.part);
          if (!entry || !passage || (place.unchecked && !highlighter.matches(passage.text))) continue;
          pass.taken.set(place.path, (pass.taken.get(place.path) ?? 0) + 1);
          if (hits.set(key, hitOf(place.path, entry, passage, highlighter)).size === limit) return [...hits.values()];
        }
      }
    }
    return [...hits.values()];
  }

  /** Each is tried only if those before it found too little. An empty one matches every passage. */
  *#expressions(query: SearchQuery): Generator<string> {
    yield* new Set([matchExpression(query, false), matchExpression(query, true)]);
    const middles = middleExpression(query, (part, where) => wordsHolding(this.#index, part, where));
    if (middles) yield middles;
  }

  #calls(query: SearchQuery, sessions: Touches[], { limit, perSession }: SearchScope): Hit[] {
    const places = this.#index.sql<EntryLocation>(
      `SELECT DISTINCT path, ${VERSION}, touches.reply AS entry, offset, length FROM touches JOIN files ON files.id = file
       WHERE file = ? AND name = ? ORDER BY entry DESC`,
    );
    const hits: Hit[] = [];
    for (const { file, nameId, name } of sessions) {
      const highlighter = new Highlighter({ ...query, terms: [] });
      const isCall = (passage: Passage): boolean => passage.role === 'call' && allowsPassage(query, passage);
      const own = places.all(file, nameId).flatMap((place) => {
        const entry = readEntry(place);
        const calls = entry ? passagesOf(entry).filter(isCall) : [];
        const call = calls.find(({ text }) => text.toLowerCase().includes(baseOf(name))) ?? calls.at(0);
        return entry && call ? hitOf(place.path, entry, call, highlighter) : [];
      });
      hits.push(...own.slice(0, perSession));
      if (perSession && hits.length >= limit) break;
    }
    return hits;
  }

  /** The files of a narrow scope, and the passage ids that theirs lie between. */
  #narrowing(paths: string[]): Narrowing {
    const sql = `SELECT json_group_array(id) AS files, min(first) AS first, max(last) AS last
                 FROM files WHERE path IN (SELECT value FROM json_each(?))`;
    return this.#index.sql<Narrowing>(sql).get(JSON.stringify(paths)) as Narrowing;
  }

  *#ranked(tier: Tier, expression: string, pass: Pass): Generator<PassageLocation> {
    const place = this.#index.sql<PassageLocation>(
      `SELECT path, ${VERSION}, unchecked, entry, offset, length, part
       FROM passages JOIN files ON files.id = file WHERE passages.id = ?`,
    );
    // BM25 first counts every match, which among all tool output would take most of a query's time.
    const isScored = expression !== '' && tier === 'talk';
    const latest = this.#candidates(tier, expression, isScored ? '-bm25(talk) * (1 - role / 16.0)' : '0', pass);
    for (const { id, path } of isScored ? [...latest].sort((a, b) => b.worth - a.worth) : latest) {
      if (!isFull(path, pass)) yield* place.all(id);
    }
  }

  /** The latest matches, and only so many of one session. `worth` is SQL. */
  *#candidates(tier: Tier, expression: string, worth: string, pass: Pass): Generator<Candidate> {
    const { query, scope, narrowing } = pass;
    const roles = query.roles.filter((role) => tierOf(role) === tier);
    if (roles.length === 0 || (tier === 'talk' && query.tools.length > 0) || narrowing?.first === null) return;
    const { limit, perSession = Infinity, allows } = scope;
    const rooms = new Map<number, number>();
    this.#isWanted = (file) => rooms.get(file) !== 0;
    if (this.#asking !== this.#index.database) {
      this.#asking = this.#index.database.function('is_wanted', (file) => Number(this.#isWanted(file as number)));
    }

    const id = expression ? `${tier}.rowid` : 'passages.id';
    const source = expression ? `${tier} CROSS JOIN passages ON passages.id = ${id}` : 'passages';
    const narrowed = `AND ${id} BETWEEN CAST(:first AS INTEGER) AND CAST(:last AS INTEGER)
                      AND +file IN (SELECT value FROM json_each(:files))`;
    const matches = this.#index.sql<[number, number, string, number]>(
      `SELECT passages.id, file, path, ${worth}
       FROM ${source} CROSS JOIN files ON files.id = file
       WHERE ${expression ? `${tier} MATCH :expression AND` : ''} :roles & (1 << role)
         AND (:tools = '[]' OR tool IN (SELECT value FROM json_each(:tools))) ${narrowing ? narrowed : ''}
         AND is_wanted(file)
       ORDER BY ${id} DESC`,
    );
    const mask = roles.reduce((bits, role) => bits | (1 << ROLES.indexOf(role)), 0);
    const values = { expression, roles: mask, tools: JSON.stringify(query.tools), ...narrowing };
    let count = 0;
    for (const [id, file, path, worth] of matches.raw().iterate(values)) {
      const room = rooms.get(file) ?? (allows(path) && !isFull(path, pass) ? perSession * CANDIDATES_A_HIT : 0);
      rooms.set(file, Math.max(room - 1, 0));
      if (room === 0) continue;
      yield { id, path, worth };
      if (++count === limit * CANDIDATES_A_HIT) return;
    }
  }
}

function isFull(path: string, { taken, scope }: Pass): boolean {
  return (taken.get(path) ?? 0) >= (scope.perSession ?? Infinity);
}

/** Gives nothing if the file has changed since it was indexed. */
function readEntry({ path, version, entry: position, offset, length }: EntryLocation): Entry | undefined {
  try {
    const value = withFile(path, (fd) => parseLine(readBytes(fd, offset, length)));
    if (typeof value !== 'object' || !value) return undefined;
    return migrate(value as Entry, versionOf({ version }), position);
  } catch {
    return undefined;
  }
}
