import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { AGENTS } from '../../core/agents/agents.ts';
import type { Handlers } from '../../core/contract/define.ts';
import type { libraryCalls } from '../../core/contract/library.ts';
import type { Remote } from '../../core/contract/rpc.ts';
import { agentDir } from '../agents/places.ts';
import { chooseFolder } from './folders.ts';
import { housekeepingHandlers } from './housekeeping.ts';
import type { Desktop } from './host.ts';
import { unpackedFile } from '../system/unpacked.ts';
import { startWorker } from '../system/workers.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { Catalog } from '../library/catalog.ts';
import { rowOf, type FeedChanges } from '../live-library/feed.ts';
import type { LiveLibrary } from '../live-library/live-library.ts';
import type { Marks } from '../library/marks.ts';
import { ADDED_FOLDERS, scopeOf, type Scope } from '../library/roots.ts';

const SAMPLE = 'library/sample';

/** Gives nothing if the index cannot be read. The sweep mends it, or says why it cannot. */
function fromIndex<Item>(dataDir: string, read: (catalog: Catalog) => Item[]): Item[] {
  const catalog = new Catalog(dataDir);
  try {
    return read(catalog);
  } catch {
    return [];
  } finally {
    catalog.close();
  }
}

export function libraryHandlers(workspace: Workspace, marks: Marks, desktop?: Desktop): Handlers<typeof libraryCalls> {
  const { store, handles, dataDir, roots } = workspace;
  const sampleDir = join(dataDir, 'sample');
  function setAdded(folder: string, isAdded: boolean): void {
    const others = ((store.get(ADDED_FOLDERS) as string[] | undefined) ?? []).filter((other) => other !== folder);
    store.set(ADDED_FOLDERS, isAdded ? [...others, folder] : others);
  }
  // A session that the window remembers from an earlier run must open before the library has been swept.
  for (const path of fromIndex(dataDir, (catalog) => catalog.indexedPaths())) handles.grant(path);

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
    if (started) return started;
    const onExit = (): void => {
      started = undefined;
      revisions.earlier = revisions.latest;
    };
    const { remote, stop } = startWorker<LiveLibrary>('library-worker', { workerData: dataDir, onExit });
    workspace.onClose(() => {
      isClosed = true;
      return stop();
    });
    // A failure to start also reaches the call that started it.
    remote.setScope(scope(), false).catch(() => {});
    return (started = remote);
  }

  async function changesSince(since: number): Promise<FeedChanges> {
    const ask = (): Promise<FeedChanges> => library().changes(Math.max(since - revisions.earlier, 0));
    try {
      return await ask();
    } catch (error) {
      const hasDied = !started && !isClosed;
      if (hasDied) return ask();
      throw error;
    }
  }

  function showSample(shown: boolean): Promise<void> {
    if (shown) cpSync(unpackedFile('resources/sample'), sampleDir, { recursive: true, force: false });
    store.set(SAMPLE, (sample = shown));
    return library().setScope(scope(), false);
  }

  return {
    ...housekeepingHandlers(workspace, marks, (path) => library().lastActivityOf(path), desktop),
    rememberedRows: () => {
      const sessions = started ? [] : fromIndex(dataDir, (catalog) => catalog.remembered(scope()));
      return JSON.stringify(sessions.map(({ path, summary }) => rowOf(path, summary)));
    },
    library: async ({ since }) => {
      const { files, ...changes } = await changesSince(since);
      revisions.latest = changes.revision += revisions.earlier;
      for (const [path] of files) handles.grant(path);
      marks.listed(files, changes);
      return changes;
    },
    modelWindows: async () => (await import('../agents/windows.ts')).modelWindows(store),
    addFolder: async ({ typed }) => {
      // The picker on Linux shows no hidden folder, and sessions are kept in one.
      const folder = await chooseFolder(desktop, typed, AGENTS.map(agentDir).find(existsSync));
      if (!folder) return undefined;
      setAdded(folder, true);
      addedInThisRun.add(folder);
      await showSample(false);
      return folder;
    },
    removeFolder: ({ folder }) => {
      setAdded(folder, false);
      addedInThisRun.delete(folder);
      return library().setScope(scope(), true);
    },
    showSample: ({ shown }) => showSample(shown),
    search: async ({ query, session, ...limits }) => {
      const hits = await library().search(query, session && handles.pathOf(session), limits);
      for (const { path } of hits) handles.grant(path);
      return hits;
    },
    fileHistory: async ({ query }) => {
      const uses = await library().fileHistory(query);
      for (const { path } of uses) handles.grant(path);
      return uses;
    },
    fileTurns: async ({ view, name }) => {
      const { fileTurnsOf } = await import('../../core/library/file-turns.ts');
      const results = await library().resultsTouching(handles.pathOf(view.session), name);
      return workspace.sessions.read(view, (session) => fileTurnsOf(session, name, results));
    },
    filesLike: ({ text }) => library().filesLike(text),
    spending: ({ timeZone }) => library().spending(timeZone),
  };
}
