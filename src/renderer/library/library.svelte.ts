import type { LibraryChanges, LibraryStatus } from '../../core/contract/library.ts';
import { lineageOf, type Lineage } from '../../core/library/arrange.ts';
import { projectNames, projectOf, type LibraryRow } from '../../core/library/row.ts';
import { reasonOf } from '../../core/phrase.ts';
import { backend, on, startup } from '../state/backend.ts';
import { t } from '../state/i18n.svelte.ts';
import { navigation } from '../state/navigation.svelte.ts';

const CLOCK_MS = 30_000;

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
    on('draftsChanged', () => void this.loadMarks());
    this.#follow().catch((error: unknown) => {
      this.status = { ...this.status, phase: 'current', failure: reasonOf(error) };
    });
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

  async togglePin(session: string): Promise<void> {
    await backend.pinSession({ session, pinned: !this.pins.has(session) });
    await this.loadMarks();
  }

  async addFolder(): Promise<void> {
    if (startup.host === 'web') this.managing = true;
    else await backend.addFolder({});
  }

  async showSample(shown: boolean): Promise<void> {
    navigation.close();
    await backend.showSample({ shown });
  }

  async #follow(): Promise<never> {
    for (let since = 0; ;) {
      const changes = await backend.library({ since });
      since = changes.revision;
      this.#apply(changes);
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
    if (gone.length > 0) void this.loadMarks();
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
