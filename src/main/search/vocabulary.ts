/**
 * Every word of the library once, under a trigram index. The words that hold a text are looked up here and then searched
 * for whole, at a small part of the size of a trigram index over the sessions.
 */
import { folded, wordsOf } from '../../core/library/words.ts';
import type { IndexFile } from '../library/index-file.ts';
import { TIERS } from './schema.ts';

/** Longer ones are encoded data. Numbers are left out too. */
const LENGTH = { least: 4, most: 40 };
const MOST_WORDS = 200;

export function addWords(index: IndexFile, texts: string[]): void {
  const isWord = (word: string): boolean =>
    word.length >= LENGTH.least && word.length <= LENGTH.most && /\D{3}/.test(word);
  for (const word of new Set(texts.flatMap(wordsOf))) {
    if (!isWord(word)) continue;
    const { changes, lastInsertRowid } = index.sql('INSERT OR IGNORE INTO words VALUES (NULL, ?)').run(folded(word));
    if (changes > 0) index.sql('INSERT INTO middles (rowid, word) VALUES (?, ?)').run(lastInsertRowid, folded(word));
  }
}

/** Takes the words from the index of passages, which is quicker than `addWords` for much text. */
export function rebuildWords(index: IndexFile): void {
  index.database.exec('DELETE FROM words');
  for (const tier of TIERS) {
    index.database.exec(`
      CREATE VIRTUAL TABLE IF NOT EXISTS temp.${tier}_terms USING fts5vocab(main, ${tier}, row);
      INSERT OR IGNORE INTO words (word) SELECT term FROM ${tier}_terms
      WHERE length(term) BETWEEN ${LENGTH.least} AND ${LENGTH.most} AND term GLOB '*[^0-9][^0-9][^0-9]*'`);
  }
  index.database.exec("INSERT INTO middles (middles) VALUES ('rebuild')");
}

/** The words that have `part` after their start, the shortest first. It holds only letters and digits. */
export function wordsHolding(index: IndexFile, part: string, where: 'anywhere' | 'at the end'): string[] {
  const pattern = `?*${folded(part)}${where === 'anywhere' ? '*' : ''}`;
  const sql = `SELECT word FROM middles WHERE word GLOB ? ORDER BY length(word) LIMIT ${MOST_WORDS}`;
  return index.sql<string>(sql).pluck().all(pattern);
}
