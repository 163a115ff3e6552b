import type { Draft } from '../../core/draft/draft.ts';
import { isEqual, mergeDrafts, type PositionOf } from '../../core/draft/merge.ts';
import { blankDraft } from '../../core/draft/sync.ts';
import type { Store } from '../store/store.ts';

export interface DraftEdit {
  draft: Draft;
  /** What the editor made it from. Absent for a new draft. */
  base?: Draft;
  by?: string;
}

/** The session that a draft is for. */
export interface DraftFile {
  path: string;
  sessionId: string;
  positionOf: PositionOf;
}

export interface DraftObserver {
  changed(path: string, by?: string): void;
  /** A file has gained or lost a draft. */
  countChanged(): void;
}

/** A draft from before a field was added gets that field as a blank draft has it. */
const parse = (json: string): Draft => ({ ...blankDraft('', ''), ...(JSON.parse(json) as Draft) });

/** The drafts in a store. Every tab and the planner edit them through `save`. */
export class Drafts {
  readonly #store: Store;
  readonly #observer?: DraftObserver;

  constructor(store: Store, observer?: DraftObserver) {
    this.#store = store;
    this.#observer = observer;
  }

  /** The latest changed comes first. */
  of(path: string): Draft[] {
    const rows = this.#store.database.prepare<[string], string>(
      'SELECT json FROM drafts WHERE path = ? ORDER BY updated DESC',
    );
    return rows.pluck().all(path).map(parse);
  }

  has(id: string): boolean {
    return this.#store.database.prepare('SELECT 1 FROM drafts WHERE id = ?').get(id) !== undefined;
  }

  find(id: string): { path: string; draft: Draft } | undefined {
    const row = this.#store.database
      .prepare<[string], { path: string; json: string }>('SELECT path, json FROM drafts WHERE id = ?')
      .get(id);
    return row && { path: row.path, draft: parse(row.json) };
  }

  /** Each file that has drafts, with the id of its session. */
  files(): Map<string, string> {
    return new Map(
      this.#store.database.prepare<[], [string, string]>('SELECT path, session_id FROM drafts').raw().all(),
    );
  }

  /** Gives the stored draft if it is not the one given, since others had changed it too. */
  save({ path, sessionId, positionOf }: DraftFile, { draft, base, by }: DraftEdit): Draft | undefined {
    const { stored, merged } = this.#store.exclusively(() => {
      const stored = this.find(draft.id);
      const merged = stored
        ? mergeDrafts(base ?? blankDraft(draft.id, draft.anchor), draft, stored.draft, positionOf)
        : draft;
      this.#store.database
        .prepare(
          'INSERT INTO drafts VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET updated = excluded.updated, json = excluded.json',
        )
        .run(draft.id, path, sessionId, Date.now(), JSON.stringify(merged));
      return { stored, merged };
    });
    this.#observer?.changed(stored?.path ?? path, by);
    if (!stored) this.#observer?.countChanged();
    return isEqual(merged, draft) ? undefined : merged;
  }

  discard(id: string, by?: string): void {
    const removal = this.#store.database.prepare<[string], string>('DELETE FROM drafts WHERE id = ? RETURNING path');
    const paths = this.#store.exclusively(() => removal.pluck().all(id));
    for (const path of paths) this.#observer?.changed(path, by);
    this.#observer?.countChanged();
    if (paths.length > 0) this.#store.scrub();
  }

  move(from: string, to: string): void {
    const update = this.#store.database.prepare('UPDATE drafts SET path = ? WHERE path = ?');
    this.#store.exclusively(() => update.run(to, from));
    for (const path of [from, to]) this.#observer?.changed(path);
    this.#observer?.countChanged();
  }
}
