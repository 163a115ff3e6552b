import type { LibraryChanges, LibraryStatus } from '../../core/contract/library.ts';
import { lineageOf, type Lineage } from '../../core/library/arrange.ts';
import { projectNames, projectOf, type LibraryRow } from '../../core/library/row.ts';
import { reasonOf } from '../../core/phrase.ts';
import { backend, on, startup } from '../state/backend.ts';
import { t } from '../state/i18n.svelte.ts';
import { navigation } from '../state/navigation.svelte.ts';

const CLOCK_MS = 30_000;
const RETRY_MS = 1000;

/** Every session of the library, kept current. */
class Library {
  rows: LibraryRow[] = $state.raw([]);
  status: LibraryStatus = $state.raw({ phase: 'listing', progress: 0, roots: [], sample: false, skipped: [] });
  pins: ReadonlySet<string> = $state.raw(new Set());
  drafts: ReadonlySet<string> = $state.raw(new Set());
  now = $state(Date.now());
  /** Whether the dialog of folders is open. */
  managing = $state(false);

  readonly byHandle: ReadonlyMap<string, LibraryRow> = $derived(new Map(this.rows.map((row) => [row.handle, row])));
  readonly lineage: Map<LibraryRow, Lineage> = $derived(lineageOf(this.rows));
  readonly #projectNames = $derived(projectNames(this.rows));

  start(): void {
    setInterval(() => (this.now = Date.now()), CLOCK_MS);
    void this.loadMarks();
    on('marksChanged', () => void this.loadMarks());
    on('reconnected', () => void this.loadMarks());
    void this.#follow();
  }

  projectName(cwd: string): string {
    return this.#projectNames.get(projectOf(cwd)) || cwd || t('No project');
  }

  hasDraft(row: LibraryRow): boolean {
    return row.draft || this.drafts.has(row.handle);
  }

  async loadMarks(): Promise<void> {
    const { pins, drafts } = await backend.libraryMarks({});
    [this.pins, this.drafts] = [new Set(pins), new Set(drafts)];
  }

  togglePin(session: string): Promise<void> {
    return backend.pinSession({ session, pinned: !this.pins.has(session) });
  }

  async addFolder(): Promise<void> {
    if (startup.host === 'web') this.managing = true;
    else await backend.addFolder({});
  }

  async showSample(shown: boolean): Promise<void> {
    navigation.close();
    await backend.showSample({ shown });
  }

  /** After a failure it asks for everything again, first at once. That also mends a broken connection. */
  async #follow(): Promise<never> {
    for (let since = 0; ;) {
      try {
        const changes = await backend.library({ since });
        if (since === 0) this.rows = [];
        since = changes.revision;
        this.#apply(changes);
      } catch (error) {
        this.status = { ...this.status, phase: 'current', failure: reasonOf(error) };
        if (since === 0) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
        since = 0;
      }
    }
  }

  #apply({ rows: json, gone, status }: LibraryChanges): void {
    const changed = JSON.parse(json) as LibraryRow[];
    this.status = status;
    if (changed.length + gone.length === 0) return;
    const outdated = new Set([...changed.map(({ handle }) => handle), ...gone.map(([handle]) => handle)]);
    this.rows = this.rows.filter(({ handle }) => !outdated.has(handle)).concat(changed);
    this.now = Date.now();

    const { session } = navigation;
    const movedTo = gone.find(([handle]) => handle === session?.handle)?.[1];
    if (session && movedTo) void navigation.open(movedTo, session.skeleton.ids[session.selected]);
  }
}

export const library = new Library();

export function titleOf(row: LibraryRow): string {
  return row.title || t('No prompt yet');
}

/** A path as a person would write it. */
export function tidyPath(path: string): string {
  const rest = path.slice(startup.home.length);
  return path.startsWith(startup.home) && /^([/\\]|$)/.test(rest) ? `~${rest}` : path;
}
