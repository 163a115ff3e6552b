import { LRUCache } from 'lru-cache';
import { contextAt } from '../../core/context/context.ts';
import { modelView } from '../../core/context/model-view.ts';
import type { Handlers } from '../../core/contract/define.ts';
import type { sessionCalls } from '../../core/contract/session.ts';
import { packSkeleton } from '../../core/session/skeleton.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { followFile } from '../sessions/follow.ts';
import { readAhead } from '../sessions/read-ahead.ts';
import { hasUnfinishedLine } from '../sessions/scan.ts';
import { SkeletonCache } from '../sessions/skeleton-cache.ts';
import type { Desktop } from './host.ts';

/** A smaller skeleton is sent in less time than a fetch takes. */
const LENT_ENTRIES = 20_000;

export function sessionHandlers(workspace: Workspace, desktop?: Desktop): Handlers<typeof sessionCalls> {
  const { sessions, handles, emit } = workspace;
  /** What each page follows, with the way to stop. */
  const followers = new Map<AbortSignal, LRUCache<string, () => void>>();
  workspace.onClose(() => followers.forEach((followed) => followed.clear()));

  function followedBy(gone: AbortSignal): LRUCache<string, () => void> {
    const known = followers.get(gone);
    if (known) return known;
    const followed = new LRUCache<string, () => void>({ max: 3, dispose: (stop) => stop() });
    followers.set(gone, followed);
    gone.addEventListener('abort', () => {
      followed.clear();
      followers.delete(gone);
    });
    return followed;
  }

  function follow(session: string): () => void {
    const unwatch = followFile(handles.pathOf(session), () => emit('sessionChanged', { session }));
    const release = sessions.hold(session);
    return () => {
      release();
      void unwatch();
    };
  }

  return {
    shape: async ({ session, known, stored, once }, gone) => {
      if (!once && !gone.aborted && !followedBy(gone).get(session)) followedBy(gone).set(session, follow(session));
      const file = await sessions.open(session);
      const { epoch, path, cursor } = file;
      return file.use(({ header, agent, skeleton }) => {
        const from = known?.epoch === epoch ? Math.min(known.count, skeleton.count) : file.storedIn(stored ?? NaN);
        const unfinishedLine = hasUnfinishedLine(cursor);
        return { epoch, path, header, agent, unfinishedLine, skeleton: packSkeleton(skeleton, from) };
      });
    },
    storedSkeleton: async ({ session }) => {
      const stored = new SkeletonCache(workspace.dataDir).look(handles.pathOf(session));
      if (!desktop || !stored || stored.count < LENT_ENTRIES) return undefined;
      const { file, checksum } = stored;
      return sessions.peek(session)?.storedIn(checksum) === 0 ? undefined : { url: await desktop.lend(file), checksum };
    },
    readAhead: ({ view, leaf }, gone) => readAhead(sessions, view, leaf, gone),
    modelView: ({ view, leaf }) => sessions.read(view, (session) => modelView(contextAt(session, leaf))),
  };
}
