import { cpSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Handlers } from '../../core/contract/define.ts';
import type { libraryCalls, LibraryChanges } from '../../core/contract/library.ts';
import { refuse } from '../../core/phrase.ts';
import type { Desktop } from './host.ts';
import { expandHome } from '../system/paths.ts';
import { unpackedFile } from '../system/unpacked.ts';
import { handleOf } from '../sessions/handles.ts';
import { startWorker } from '../system/workers.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { Catalog } from '../library/catalog.ts';
import type { Granting } from '../live-library/feed.ts';
import type { LiveLibrary } from '../live-library/live-library.ts';
import { remote, type Remote } from '../system/remote.ts';
import { ADDED_FOLDERS, scopeOf, type Scope } from '../library/roots.ts';

const PINS = 'library/pins';
const SAMPLE = 'library/sample';

/** A session that the window remembers from an earlier run must open before the library has been swept. */
function grantIndexed({ dataDir, handles }: Workspace): void {
  const catalog = new Catalog(dataDir);
  try {
    for (const path of catalog.indexedPaths()) handles.grant(path);
  } catch {
    // The sweep mends a damaged index, or says why it cannot.
  } finally {
    catalog.close();
  }
}

export function libraryHandlers(workspace: Workspace, desktop?: Desktop): Handlers<typeof libraryCalls> {
  const { store, handles, dataDir, roots } = workspace;
  const sampleDir = join(dataDir, 'sample');
  const listAt = (key: string): string[] => (store.get(key) as string[] | undefined) ?? [];
  const setMember = (key: string, member: string, present: boolean): void =>
    store.set(key, [...listAt(key).filter((other) => other !== member), ...(present ? [member] : [])]);
  grantIndexed(workspace);

  /** With `--sessions`, the library starts as those folders alone. */
  let sample: boolean | undefined = roots && false;
  const addedInThisRun = new Set<string>();
  function scope(): Scope {
    if (sample ?? store.get(SAMPLE)) return { discover: false, given: [sampleDir], added: [], sample: true };
    return roots ? { ...scopeOf(workspace), added: [...addedInThisRun] } : scopeOf(workspace);
  }

  let started: Remote<LiveLibrary> | undefined;
  let isClosed = false;
  /** A worker counts from 0, so the window's revisions go on from those of the workers that died before it. */
  const revisions = { earlier: 0, latest: 0 };
  function library(): Remote<LiveLibrary> {
    if (!started) {
      const worker = startWorker('library-worker', { workerData: dataDir });
      workspace.onClose(() => ((isClosed = true), worker.terminate()));
      started = remote(worker, () => ([started, revisions.earlier] = [undefined, revisions.latest]));
      // A failure to start also reaches the call that started it.
      started('setScope', scope(), false).catch(() => {});
    }
    return started;
  }

  function granted<Value>({ value, paths }: Granting<Value>): Value {
    for (const path of paths) handles.grant(path);
    return value;
  }

  function showSample(shown: boolean): Promise<void> {
    if (shown) cpSync(unpackedFile('resources/sample'), sampleDir, { recursive: true, force: false });
    store.set(SAMPLE, (sample = shown));
    return library()('setScope', scope(), false);
  }

  return {
    library: async ({ since }) => {
      const ask = (): Promise<Granting<LibraryChanges>> => library()('changes', Math.max(since - revisions.earlier, 0));
      const answer = await ask().catch((error: unknown) => (started || isClosed ? Promise.reject(error) : ask()));
      const changes = granted(answer);
      revisions.latest = changes.revision += revisions.earlier;
      const moves = new Map(changes.gone.flatMap(([from, to]) => (to ? [[from, to]] : [])));
      if (moves.size > 0) store.set(PINS, [...new Set(listAt(PINS).map((pin) => moves.get(pin) ?? pin))]);
      return changes;
    },
    libraryMarks: () => ({
      pins: listAt(PINS),
      drafts: store.database.prepare<[], string>('SELECT path FROM drafts').pluck().all().map(handleOf),
    }),
    pinSession: ({ session, pinned }) => setMember(PINS, session, pinned),
    addFolder: async ({ typed }) => {
      if (desktop && typed) refuse('Choose the folder with the folder picker.');
      const folder = typed ? expandHome(typed) : await desktop?.pickFolder();
      if (!folder) return;
      if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
        refuse('{path} is not a folder.', { path: folder });
      setMember(ADDED_FOLDERS, folder, true);
      addedInThisRun.add(folder);
      await showSample(false);
    },
    removeFolder: ({ folder }) => {
      setMember(ADDED_FOLDERS, folder, false);
      addedInThisRun.delete(folder);
      return library()('setScope', scope(), true);
    },
    showSample: ({ shown }) => showSample(shown),
    search: async ({ query, session }) => {
      const hits = await library()('search', query, session && handles.pathOf(session));
      return granted({ value: hits, paths: hits.map(({ path }) => path) });
    },
    spending: () => library()('spending'),
  };
}
