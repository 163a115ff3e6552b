import { setImmediate } from 'node:timers/promises';
import type { Hit } from '../../core/contract/library.ts';
import { passagesOf } from '../../core/library/passages.ts';
import { allowsPassage, isEmptyQuery, type SearchQuery } from '../../core/library/query.ts';
import { Highlighter } from '../../core/library/snippet.ts';
import { withFile } from '../sessions/read-file.ts';
import { scan, startCursor, type ScanSink } from '../sessions/scan.ts';
import { hitOf } from './hit.ts';

/** The thread looks up from the file this often, so that a newer query can overtake this one. */
export const STRIDE_BYTES = 16 << 20;

/** Searches one file without the index, in file order. */
export async function searchFile(
  path: string,
  query: SearchQuery,
  limit: number,
  signal?: AbortSignal,
): Promise<Hit[]> {
  const highlighter = new Highlighter(query);
  const hits: Hit[] = [];
  const sink: ScanSink = {
    fault: () => {},
    add: (entry) => {
      if (hits.length === limit) return;
      const found = passagesOf(entry).find((part) => allowsPassage(query, part) && highlighter.matches(part.text));
      if (found) hits.push(hitOf(path, entry, found, highlighter));
    },
  };
  let cursor = startCursor();
  for (let until = STRIDE_BYTES; !isEmptyQuery(query) && !signal?.aborted; until += STRIDE_BYTES) {
    cursor = withFile(path, (fd) => scan(fd, cursor, sink, { until }));
    if (hits.length === limit || cursor.mark?.size !== until) break;
    await setImmediate();
  }
  return hits;
}
