import { LRUCache } from 'lru-cache';
import { blockInfos } from '../../core/context/blocks.ts';
import { contextAt } from '../../core/context/context.ts';
import { modelView } from '../../core/context/model-view.ts';
import type { Handlers } from '../../core/contract/define.ts';
import type { sessionCalls } from '../../core/contract/session.ts';
import { packSkeleton } from '../../core/session/skeleton.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { followFile } from '../sessions/follow.ts';
import { hasUnfinishedLine } from '../sessions/scan.ts';

export function sessionHandlers(workspace: Workspace): Handlers<typeof sessionCalls> {
  const { sessions, handles, emit } = workspace;
  const followed = new LRUCache<string, () => Promise<void>>({ max: 3, dispose: (stop) => void stop() });
  workspace.onClose(() => followed.clear());

  return {
    shape: async ({ session, known }) => {
      if (!followed.get(session)) {
        followed.set(
          session,
          followFile(handles.pathOf(session), () => emit('sessionChanged', { session })),
        );
      }
      const file = await sessions.open(session);
      const { epoch, path, cursor } = file;
      return file.use(({ header, agent, skeleton }) => {
        const from = known?.epoch === epoch ? Math.min(known.count, skeleton.count) : 0;
        const unfinishedLine = hasUnfinishedLine(cursor);
        return { epoch, path, header, agent, unfinishedLine, skeleton: packSkeleton(skeleton, from) };
      });
    },
    modelView: ({ view, leaf }) => sessions.read(view, (session) => modelView(contextAt(session, leaf))),
    blocks: ({ view, leaf }) => sessions.read(view, (session) => blockInfos(contextAt(session, leaf))),
  };
}
