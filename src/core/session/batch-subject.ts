import { asText, isRecord } from './entry.ts';
import type { Batch } from './skeleton.ts';

const SUBJECT_CHARS = 60;

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** What a batch's stored change was about. Any program may have written it, so no field is taken on trust. */
export function subjectOf(change: unknown): Pick<Batch, 'subject' | 'undoes'> {
  if (!isRecord(change)) return {};
  const topics = listOf(change.ranges).map(
    (range) => isRecord(range) && (asText(range.topic) || asText(range.summary)),
  );
  const names = [...topics, change.title, change.blockId, ...listOf(change.blockIds)].map(asText).filter(Boolean);
  const words = names.join(', ').replace(/\s+/g, ' ');
  return {
    subject: words.length > SUBJECT_CHARS ? `${words.slice(0, SUBJECT_CHARS).replace(/\p{Surrogate}$/u, '')}…` : words,
    undoes: change.kind === 'undo' ? asText(change.entryId) : undefined,
  };
}
