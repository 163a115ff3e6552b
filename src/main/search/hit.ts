import type { Hit } from '../../core/contract/library.ts';
import { landingOf, type Passage } from '../../core/library/passages.ts';
import type { Highlighter } from '../../core/library/snippet.ts';
import { asText, type Entry } from '../../core/session/entry.ts';
import { handleOf } from '../sessions/handles.ts';

export function hitOf(path: string, entry: Entry, { role, tool, text }: Passage, highlighter: Highlighter): Hit {
  const time = Date.parse(asText(entry.timestamp)) || 0;
  const place = { session: handleOf(path), path, entryId: entry.id, landingId: landingOf(entry) };
  return { ...place, role, tool, time, ...highlighter.snippet(text) };
}
