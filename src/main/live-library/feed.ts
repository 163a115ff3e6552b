import { STARTING, type LibraryChanges, type LibraryStatus } from '../../core/contract/library.ts';
import { summaryTitle, type LibraryRow, type Summary } from '../../core/library/row.ts';
import { handleOf } from '../sessions/handles.ts';
import type { Listing } from '../library/read-listing.ts';

/** The window hears of changes no more often than this, since it arranges every row each time. */
const paceMs = (rows: number): number => 80 + rows / 25;

export interface FeedChanges extends LibraryChanges {
  /** The files that the window may now open. */
  files: [path: string, sessionId: string][];
}

export function rowOf(path: string, summary: Summary): LibraryRow {
  const { name, firstMessage, opening, tools, ...shown } = summary;
  return Object.assign(shown, { handle: handleOf(path), path, title: summaryTitle(summary) });
}

/** The library's rows and status by revision, so that a window is told only what it has missed. */
export class Feed {
  status: LibraryStatus = STARTING;

  readonly #changes = new Map<string, { revision: number; row?: LibraryRow; movedTo?: string }>();
  #revision = 0;
  #waiting: (() => void)[] = [];
  #due = false;
  #woken = -Infinity;

  put({ path, summary }: Listing): void {
    if (!summary) return this.remove(path);
    this.#record(path, { row: rowOf(path, summary) });
  }

  remove(path: string, movedTo?: string): void {
    if (this.#changes.get(path)?.row) this.#record(path, { movedTo });
  }

  report(changes: Partial<LibraryStatus>): void {
    const status = { ...this.status, ...changes };
    if (JSON.stringify(status) === JSON.stringify(this.status)) return;
    this.status = status;
    this.#advance();
  }

  async since(known: number): Promise<FeedChanges> {
    if (this.#due || known === this.#revision) await new Promise<void>((wake) => this.#waiting.push(wake));
    const rows: LibraryRow[] = [];
    const gone: LibraryChanges['gone'] = [];
    const files: FeedChanges['files'] = [];
    for (const [path, { revision, row, movedTo }] of this.#changes) {
      if (revision <= known) continue;
      if (row) rows.push(row);
      else gone.push(movedTo ? [handleOf(path), handleOf(movedTo)] : [handleOf(path)]);
      if (row) files.push([path, row.id]);
    }
    return { revision: this.#revision, rows: JSON.stringify(rows), gone, status: this.status, files };
  }

  #record(path: string, change: { row?: LibraryRow; movedTo?: string }): void {
    this.#changes.set(path, { ...change, revision: this.#advance() });
  }

  #advance(): number {
    if (!this.#due)
      setTimeout(() => this.#wake(), Math.max(this.#woken + paceMs(this.#changes.size) - performance.now(), 0));
    this.#due = true;
    return ++this.#revision;
  }

  #wake(): void {
    [this.#due, this.#woken] = [false, performance.now()];
    for (const wake of this.#waiting.splice(0)) wake();
  }
}
