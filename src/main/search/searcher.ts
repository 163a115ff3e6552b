import type { Hit } from '../../core/contract/library.ts';
import { passagesOf, ROLES } from '../../core/library/passages.ts';
import { matchExpression, type SearchQuery } from '../../core/library/query.ts';
import { Highlighter } from '../../core/library/snippet.ts';
import { versionOf, type Entry, type Header } from '../../core/session/entry.ts';
import { migrate } from '../../core/session/migrate.ts';
import { parseLine, readBytes } from '../sessions/lines.ts';
import { withFile } from '../sessions/read-file.ts';
import type { SearchScope } from '../library/catalog.ts';
import type { Found } from '../library/discover.ts';
import type { IndexFile } from '../library/index-file.ts';
import { hitOf } from './hit.ts';
import { openSearchIndex, tierOf, TIERS, type Tier } from './schema.ts';

/** Of a word that is everywhere only the most recent uses are ranked, so that no query costs by the library. */
const CANDIDATES = 400;

interface PassageLocation {
  path: string;
  cursor: string;
  entry: number;
  offset: number;
  length: number;
  part: number;
}

interface Narrowing {
  files: string;
  first: number | null;
  last: number | null;
}

/** Answers queries from the search index. */
export class Searcher {
  readonly #index: IndexFile;

  constructor(dataDir: string) {
    this.#index = openSearchIndex(dataDir);
  }

  /** Best first, one hit an entry: whole words before prefixes, talk before work, and then by BM25. */
  search(query: SearchQuery, scope: SearchScope, onEmptied?: () => void): Promise<Hit[]> {
    return this.#index.mending(() => {
      const highlighter = new Highlighter(query);
      const narrowing = scope.among && this.#narrowing(scope.among);
      const hits = new Map<string, Hit>();
      const expressions = query.terms.length > 0 ? [false, true].map((open) => matchExpression(query, open)) : [];
      for (const expression of new Set(expressions)) {
        for (const tier of TIERS) {
          for (const place of this.#ranked(tier, expression, query, scope, narrowing)) {
            const key = `${place.offset} ${place.path}`;
            const hit = hits.has(key) ? undefined : readHit(place, highlighter);
            if (hit && hits.set(key, hit).size === scope.limit) return [...hits.values()];
          }
        }
      }
      return [...hits.values()];
    }, onEmptied);
  }

  /** Whether the index holds a file as it is now. */
  holds({ path, stamp }: Found, onEmptied: () => void): Promise<boolean> {
    const sql = 'SELECT 1 FROM files WHERE path = ? AND stamp = ?';
    return this.#index.mending(() => Boolean(this.#index.sql(sql).get(path, stamp)), onEmptied);
  }

  close(): void {
    this.#index.close();
  }

  /** The files of a narrow scope, and the passage ids that theirs lie between. */
  #narrowing(paths: string[]): Narrowing {
    const extreme = (name: string): string => `${name}((SELECT ${name}(id) FROM passages WHERE file = files.id))`;
    const sql = `SELECT json_group_array(id) AS files, ${extreme('min')} AS first, ${extreme('max')} AS last
                 FROM files WHERE path IN (SELECT value FROM json_each(?))`;
    return this.#index.sql<Narrowing>(sql).get(JSON.stringify(paths)) as Narrowing;
  }

  *#ranked(
    tier: Tier,
    expression: string,
    query: SearchQuery,
    { allows }: SearchScope,
    narrowing?: Narrowing,
  ): Generator<PassageLocation> {
    const roles = query.roles.filter((role) => tierOf(role) === tier);
    if (roles.length === 0 || (tier === 'talk' && query.tools.length > 0) || narrowing?.first === null) return;
    const narrowed = `AND ${tier}.rowid BETWEEN CAST(:first AS INTEGER) AND CAST(:last AS INTEGER)
                      AND +file IN (SELECT value FROM json_each(:files))`;
    const matches = this.#index.sql<[number, string, number, number]>(
      `SELECT passages.id, path, role, bm25(${tier})
       FROM ${tier} CROSS JOIN passages ON passages.id = ${tier}.rowid CROSS JOIN files ON files.id = file
       WHERE ${tier} MATCH :expression AND :roles & (1 << role)
         AND (:tools = '[]' OR tool IN (SELECT value FROM json_each(:tools))) ${narrowing ? narrowed : ''}
       ORDER BY ${tier}.rowid DESC`,
    );
    const mask = roles.reduce((bits, role) => bits | (1 << ROLES.indexOf(role)), 0);
    const candidates: { id: number; worth: number }[] = [];
    const values = { expression, roles: mask, tools: JSON.stringify(query.tools), ...narrowing };
    for (const [id, path, role, bm25] of matches.raw().iterate(values)) {
      if (allows(path) && candidates.push({ id, worth: -bm25 * (1 - role / 16) }) === CANDIDATES) break;
    }

    const place = this.#index.sql<PassageLocation>(
      'SELECT path, cursor, entry, offset, length, part FROM passages JOIN files ON files.id = file WHERE passages.id = ?',
    );
    for (const { id } of candidates.sort((a, b) => b.worth - a.worth)) yield* place.all(id);
  }
}

/** Gives nothing if the file has changed since it was indexed. */
function readHit(
  { path, cursor, entry: position, offset, length, part }: PassageLocation,
  highlighter: Highlighter,
): Hit | void {
  try {
    const value = withFile(path, (fd) => parseLine(readBytes(fd, offset, length)));
    const entry = migrate(value as Entry, versionOf((JSON.parse(cursor) as { header: Header }).header), position);
    return hitOf(path, entry, passagesOf(entry)[part], highlighter);
  } catch {
    return undefined;
  }
}
