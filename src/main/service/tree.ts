import type { Handlers } from '../../core/contract/define.ts';
import type { treeCalls } from '../../core/contract/tree.ts';
import { previewAt } from '../../core/graph/preview.ts';
import { queryWords } from '../../core/text-match.ts';
import { reasonOf, refuse } from '../../core/phrase.ts';
import { labelsOf } from '../../core/session/tree.ts';
import { installedAgent } from '../agents/installed.ts';
import { settingsOf } from '../store/settings.ts';
import type { Desktop } from './host.ts';
import { runInWorker } from '../system/workers.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { searchEntries, type SearchJob } from '../search/tree-search.ts';
import { commandFor, openTerminal } from '../terminal/terminal.ts';

/** Searching this much takes about as long as starting a worker. */
const INLINE_BYTES = 4 << 20;

export function treeHandlers({ sessions, store, dataDir }: Workspace, desktop?: Desktop): Handlers<typeof treeCalls> {
  let searching = new AbortController();

  return {
    treePreviews: ({ view, entries, query }) =>
      sessions.read(view, (session) =>
        entries.map((entry) => {
          try {
            return previewAt(session, entry, queryWords(query)[0]);
          } catch (error) {
            return { text: '', failure: reasonOf(error) };
          }
        }),
      ),

    searchTree: async ({ view, query, from }) => {
      searching.abort();
      const { signal } = (searching = new AbortController());
      const file = await sessions.reopen(view);
      const job = file.use(({ skeleton, find }): SearchJob => {
        const last = skeleton.count - 1;
        return {
          path: file.path,
          offsets: skeleton.offset.slice(from),
          end: last < 0 ? 0 : skeleton.offset[last] + skeleton.length[last],
          words: queryWords(query),
          labels: new Map([...labelsOf(skeleton)].map(([id, label]) => [find(id) - from, label])),
        };
      });
      const isLong = job.end - job.offsets[0] > INLINE_BYTES;
      return isLong ? runInWorker<Uint8Array>('tree-search-worker', job, signal) : searchEntries(job);
    },

    resumeCommand: async ({ view }) => commandFor(store, await sessions.reopen(view)),
    openTerminal: async ({ view }) => {
      if (!desktop) refuse('A browser cannot open a terminal. Copy the command instead.');
      await openTerminal(commandFor(store, await sessions.reopen(view)), settingsOf(store).terminal, dataDir);
    },
    installedPi: () => installedAgent(store, 'pi'),
  };
}
