import { searchTextOf } from '../../core/graph/preview.ts';
import { isRecord, type Entry } from '../../core/session/entry.ts';
import { holdsAll } from '../../core/text-match.ts';
import { eachLine, parseLine } from '../sessions/lines.ts';
import { withFile } from '../sessions/read-file.ts';

export interface SearchJob {
  path: string;
  /** Where each entry's line starts, and where the last one ends. */
  offsets: Float64Array;
  end: number;
  words: string[];
  /** By place in `offsets`. */
  labels: Map<number, string>;
}

export function searchEntries({ path, offsets, end, words, labels }: SearchJob): Uint8Array {
  const found = new Uint8Array(offsets.length);
  // JSON writes such a word as it is, so a line whose bytes lack it need not be parsed.
  const mayMatch = holdsAll(words.filter((word) => /^[\w-]+$/.test(word)));
  const matches = holdsAll(words);
  let next = 0;
  withFile(path, (fd) =>
    eachLine(fd, offsets[0] ?? end, end, (bytes, start, stop, offset) => {
      if (offset !== offsets[next]) return;
      const at = next++;
      const label = labels.get(at) ?? '';
      const raw = bytes.toString('latin1', start, stop);
      if (!label && !mayMatch(raw)) return;
      const entry = parseLine(bytes, start, stop);
      const text = isRecord(entry) ? `${label}\n${searchTextOf(entry as unknown as Entry)}` : '';
      if (matches(text)) found[at] = 1;
    }),
  );
  return found;
}
