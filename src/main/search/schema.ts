import type { PassageRole } from '../../core/library/passages.ts';
import { IndexFile } from '../library/index-file.ts';

/**
 * What people and models said is a tenth of the text and most of what is looked for. With a table of its own it ranks
 * first, and a common word never has to be looked up in the tool output.
 */
export const TIERS = ['talk', 'work'] as const;
export type Tier = (typeof TIERS)[number];

export function tierOf(role: PassageRole): Tier {
  return role === 'label' || role === 'user' || role === 'summary' || role === 'assistant' ? 'talk' : 'work';
}

// The tiers hold no text. A snippet is cut from the session file, at the passage's `offset`. A file's `checksum` is that
// of its first `size` bytes, and `reply` is its latest, which results may yet answer. Its passages lie between the ids
// `first` and `last`. `outdated` names the tables that
// are to be written anew.
const SCHEMA = `
  CREATE TABLE files (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    path TEXT NOT NULL UNIQUE,
    stamp TEXT NOT NULL DEFAULT '',
    cursor TEXT,
    reply TEXT,
    first INTEGER,
    last INTEGER,
    size INTEGER NOT NULL DEFAULT 0,
    checksum INTEGER NOT NULL DEFAULT 0,
    unchecked INTEGER NOT NULL DEFAULT 0
  ) STRICT;
  CREATE TABLE passages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    file INTEGER NOT NULL,
    entry INTEGER NOT NULL,
    offset INTEGER NOT NULL,
    length INTEGER NOT NULL,
    part INTEGER NOT NULL,
    role INTEGER NOT NULL,
    tool TEXT NOT NULL
  ) STRICT;
  CREATE TABLE names (id INTEGER PRIMARY KEY, base TEXT NOT NULL, name TEXT NOT NULL, UNIQUE (base, name)) STRICT;
  CREATE TABLE touches (
    file INTEGER,
    result INTEGER,
    name INTEGER,
    changes INTEGER,
    reply INTEGER NOT NULL,
    offset INTEGER NOT NULL,
    length INTEGER NOT NULL,
    time INTEGER NOT NULL,
    PRIMARY KEY (file, result, name, changes)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX touches_of_name ON touches (name);
  CREATE TABLE words (id INTEGER PRIMARY KEY, word TEXT NOT NULL UNIQUE) STRICT;
  CREATE VIRTUAL TABLE middles USING fts5(
    word, content = words, content_rowid = id, detail = none, columnsize = 0, tokenize = 'trigram case_sensitive 1'
  );
  CREATE TABLE outdated (name TEXT PRIMARY KEY) STRICT;
  ${TIERS.map(
    (tier) => `
      CREATE VIRTUAL TABLE ${tier} USING fts5(
        words, content = '', contentless_delete = 1, tokenize = 'unicode61 remove_diacritics 2'
      );
      INSERT INTO ${tier} (${tier}, rank) VALUES ('hashsize', 33554432), ('automerge', 8), ('crisismerge', 32)`,
  ).join(';')}`;

export function openSearchIndex(dataDir: string): IndexFile {
  return new IndexFile(dataDir, 'search.db', SCHEMA);
}
