import type { Handlers } from '../../core/contract/define.ts';
import type { storyCalls } from '../../core/contract/story.ts';
import { reasonOf } from '../../core/phrase.ts';
import { pathFrom, pathTo } from '../../core/session/tree.ts';
import { changesAt, type Changes } from '../../core/story/changes.ts';
import { bytesIn, goalAt, taleOf, titleOf } from '../../core/story/tale.ts';
import { contextWindowOf } from '../agents/models.ts';
import { modelWindows } from '../agents/windows.ts';
import type { ChangesJob } from '../story/changes-worker.ts';
import { runInWorker } from '../system/workers.ts';
import type { Workspace } from '../workspace/workspace.ts';

/** Reading more than this would keep the rows on screen waiting. */
const DEEDS_BYTES = 4 << 20;
/** Reading this much takes about as long as starting a worker. */
const INLINE_BYTES = 1 << 20;

export function storyHandlers({ sessions, store, dataDir }: Workspace): Handlers<typeof storyCalls> {
  return {
    title: ({ view }) => sessions.read(view, titleOf),
    goal: ({ view, leaf }) => sessions.read(view, (session) => goalAt(session, leaf)),
    modelWindow: async ({ view, leaf }) => {
      const windows = await modelWindows(store);
      return sessions.read(view, (session) => contextWindowOf({ session, leaf }, windows));
    },
    tales: ({ view, stretches, withDeeds }) =>
      sessions.read(view, (session) =>
        stretches.map(({ first, last }) => {
          try {
            const entries = pathFrom(session.skeleton, (entry) => entry === first, last);
            return taleOf(session, entries, withDeeds ? DEEDS_BYTES : 0);
          } catch (error) {
            return { failure: reasonOf(error) };
          }
        }),
      ),
    changes: async ({ view, leaf }, gone) => {
      const file = await sessions.reopen(view);
      const isLong = file.use(({ skeleton }) => bytesIn(skeleton, pathTo(skeleton, leaf)) > INLINE_BYTES);
      const job: ChangesJob = { path: file.path, dataDir, leaf };
      return isLong
        ? runInWorker<Changes>('changes-worker', job, gone)
        : file.use((session) => changesAt(session, leaf));
    },
  };
}
