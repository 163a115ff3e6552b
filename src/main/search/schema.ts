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

// The words tables hold no text. A snippet is cut from the session file, at the passage's `offset`.
const SCHEMA = `
  CREATE TABLE files (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    path TEXT NOT NULL UNIQUE,
    stamp TEXT NOT NULL DEFAULT '',
    cursor TEXT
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
  CREATE INDEX passages_of_file ON passages (file);
  CREATE TABLE unscrubbed (tier TEXT PRIMARY KEY) STRICT;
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
