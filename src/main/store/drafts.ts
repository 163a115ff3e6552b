import { existsSync } from 'node:fs';
import type { Draft } from '../../core/draft/draft.ts';
import type { Store } from './store.ts';

/** The drafts in the user's store. They belong to a path, and follow their session if it moves. */
export class Drafts {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  /** The latest changed comes first. */
  of(path: string, sessionId: string): Draft[] {
    const { database } = this.#store;
    const elsewhere = database.prepare<[string, string], string>(
      'SELECT path FROM drafts WHERE session_id = ? AND path != ?',
    );
    for (const former of elsewhere.pluck().all(sessionId, path)) if (!existsSync(former)) this.move(former, path);
    const rows = database.prepare<[string], string>('SELECT json FROM drafts WHERE path = ? ORDER BY updated DESC');
    return rows
      .pluck()
      .all(path)
      .map((json) => JSON.parse(json) as Draft);
  }

  /** Says whether the draft is new. */
  save(path: string, sessionId: string, draft: Draft): boolean {
    const { database } = this.#store;
    const isNew = !database.prepare('SELECT 1 FROM drafts WHERE id = ?').get(draft.id);
    database
      .prepare('INSERT OR REPLACE INTO drafts VALUES (?, ?, ?, ?, ?)')
      .run(draft.id, path, sessionId, Date.now(), JSON.stringify(draft));
    return isNew;
  }

  discard(path: string, id: string): void {
    this.#store.database.prepare('DELETE FROM drafts WHERE path = ? AND id = ?').run(path, id);
  }

  move(from: string, to: string): void {
    this.#store.database.prepare('UPDATE drafts SET path = ? WHERE path = ?').run(to, from);
  }
}
