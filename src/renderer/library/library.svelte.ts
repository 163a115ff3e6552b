import { STARTING, type LibraryChanges, type LibraryStatus } from '../../core/contract/library.ts';
import { lineageOf, ORDERS, type Lineage } from '../../core/library/arrange.ts';
import { attentionOf, isActive, windowOf, type Attention, type ModelWindows } from '../../core/library/attention.ts';
import { calendarOf, type Day } from '../../core/library/days.ts';
import { projectNames, projectOf, type LibraryRow } from '../../core/library/row.ts';
import { reasonOf } from '../../core/phrase.ts';
import { backend, on, startup } from '../state/backend.ts';
import { t } from '../state/i18n.svelte.ts';
import { inPi } from '../state/in-pi.svelte.ts';
import { navigation } from '../state/navigation.svelte.ts';
import { toasts } from '../state/toasts.svelte.ts';

const CLOCK_MS = 30_000;
const WINDOWS_MS = 10 * 60_000;
const RETRY_MS = 1000;

/** Every session of the library, kept current. */
class Library {
  /** The latest used comes first, so that the usual order of the list costs one pass. */
  rows: LibraryRow[] = $state.raw([]);
  status: LibraryStatus = $state.raw(STARTING);
  pins: ReadonlySet<string> = $state.raw(new Set());
  archived: ReadonlySet<string> = $state.raw(new Set());
  drafts: ReadonlySet<string> = $state.raw(new Set());
  #dismissed: Record<string, number | undefined> = $state.raw({});
  #windows: ModelWindows = $state.raw({});
  readonly dayOf = calendarOf();
  now = $state(Date.now());
  /** Whether the dialog of folders is open. */
  managing = $state(false);

  readonly byHandle: ReadonlyMap<string, LibraryRow> = $derived(new Map(this.rows.map((row) => [row.handle, row])));
  readonly lineage: Map<LibraryRow, Lineage> = $derived(lineageOf(this.rows));
  readonly #projectNames = $derived(projectNames(this.rows));
  readonly today: Day = $derived(this.dayOf(this.now));
  /** The sessions that are not archived. */
  readonly shown: LibraryRow[] = $derived(this.rows.filter(({ handle }) => !this.archived.has(handle)));
  /** The user's own work, without the runs of subagents. */
  readonly newestFirst: LibraryRow[] = $derived.by(() => {
    const { lineage } = this;
    return this.shown.filter((row) => lineage.get(row)?.kind !== 'subagent');
  });
  readonly needy: LibraryRow[] = $derived(this.newestFirst.filter((row) => this.needs(row).length > 0));

  start(): void {
    setInterval(() => (this.now = Date.now()), CLOCK_MS);
    void this.loadMarks();
    on('marksChanged', () => void this.loadMarks());
    on('reconnected', () => void this.loadMarks());
    void this.#follow();
    void this.loadWindows();
    setInterval(() => void this.loadWindows(), WINDOWS_MS);
  }

  projectName(cwd: string): string {
    return this.#projectNames.get(projectOf(cwd)) || cwd || t('No project');
  }

  hasDraft(row: LibraryRow): boolean {
    return row.draft || this.drafts.has(row.handle);
  }

  windowOf(row: LibraryRow): number {
    return windowOf(row, this.#windows);
  }

  /** What is wrong with a session, unless the user has put it aside. Nobody goes on with a subagent's run. */
  needs(row: LibraryRow): Attention[] {
    const { handle, modified } = row;
    const attention = attentionOf(row, this.#windows, inPi(handle)?.busy === true || isActive(row, this.now));
    if (attention.length === 0) return attention;
    const isAside = this.archived.has(handle) || (this.#dismissed[handle] ?? -Infinity) >= modified;
    return isAside || this.lineage.get(row)?.kind === 'subagent' ? [] : attention;
  }

  async loadMarks(): Promise<void> {
    const { pins, archived, drafts, dismissed } = await backend.libraryMarks({});
    this.pins = new Set(pins);
    this.archived = new Set(archived);
    this.drafts = new Set(drafts);
    this.#dismissed = dismissed;
  }

  async loadWindows(): Promise<void> {
    this.#windows = await backend.modelWindows({}).catch(() => this.#windows);
  }

  togglePin(session: string): Promise<void> {
    return backend.markSessions({ sessions: [session], mark: 'pins', on: !this.pins.has(session) });
  }

  /** A browser has no picker, so there it first opens the dialog in which a path is typed. */
  async addFolder(typed?: string): Promise<void> {
    if (startup.host === 'web' && !typed) {
      this.managing = true;
      return;
    }
    const wasSample = this.status.sample;
    const folder = await backend.addFolder({ typed });
    if (!folder || !wasSample) return;
    navigation.close();
    toasts.show({
      text: t('Added {folder}. You have left the sample, and see your own sessions.', { folder: tidyPath(folder) }),
      action: { title: t('Back to the sample'), run: () => this.showSample(true) },
    });
  }

  async showSample(shown: boolean): Promise<void> {
    navigation.close();
    await backend.showSample({ shown });
  }

  /** After a failure it asks for everything again, first at once. That also mends a broken connection. */
  async #follow(): Promise<never> {
    const remembered = await backend.rememberedRows({}).catch(() => '[]');
    this.rows = (JSON.parse(remembered) as LibraryRow[]).sort(ORDERS.activity);
    for (let since = 0, isOutdated = true; ;) {
      try {
        const changes = await backend.library({ since });
        if (isOutdated && (changes.rows !== '[]' || changes.status.phase !== 'listing')) {
          this.rows = [];
          isOutdated = false;
        }
        since = changes.revision;
        this.#apply(changes);
      } catch (error) {
        this.status = { ...this.status, phase: 'current', failure: reasonOf(error) };
        if (since === 0) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
        since = 0;
        isOutdated = true;
      }
    }
  }

  #apply({ rows: json, gone, status }: LibraryChanges): void {
    const changed = JSON.parse(json) as LibraryRow[];
    this.status = status;
    if (changed.length + gone.length === 0) return;
    const outdated = new Set([...changed.map(({ handle }) => handle), ...gone.map(([handle]) => handle)]);
    this.rows = this.rows
      .filter(({ handle }) => !outdated.has(handle))
      .concat(changed)
      .sort(ORDERS.activity);
    this.now = Date.now();

    const { session } = navigation;
    const movedTo = gone.find(([handle]) => handle === session?.handle)?.[1];
    if (session && movedTo) void navigation.open(movedTo, session.skeleton.ids.of(session.selected));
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
