import type { Handlers } from '../../core/contract/define.ts';
import type { treeCalls } from '../../core/contract/tree.ts';
import { copyOf, previewAt, wordsOf } from '../../core/graph/preview.ts';
import { labelsOf } from '../../core/session/tree.ts';
import { runInWorker } from '../workers.ts';
import type { Workspace } from '../workspace.ts';
import { searchEntries, type SearchJob } from './search.ts';

/** Searching this much takes about as long as starting a worker. */
const INLINE_BYTES = 4 << 20;

export function treeHandlers({ sessions }: Workspace): Handlers<typeof treeCalls> {
  let searching = new AbortController();

  return {
    treePreviews: ({ view, entries, query }) =>
      sessions.read(view, (session) => entries.map((entry) => previewAt(session, entry, wordsOf(query)[0]))),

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
          words: wordsOf(query),
          labels: new Map([...labelsOf(skeleton)].map(([id, label]) => [find(id) - from, label])),
        };
      });
      const isLong = job.end - job.offsets[0] > INLINE_BYTES;
      return isLong ? runInWorker<Uint8Array>('tree-search-worker', job, signal) : searchEntries(job);
    },

    entryText: ({ view, entry }) => sessions.read(view, (session) => copyOf(session.read(entry))),
  };
}
