import type { Range } from '../change/change.ts';
import { oneLine } from '../session/message.ts';
import type { Draft } from './draft.ts';
import type { TerminalDraft } from './terminal.ts';

export function blankDraft(id: string, anchor: string): Draft {
  const changes = { ranges: [], deletions: [], trims: [], reasons: {}, attention: {} };
  return { id, anchor, ...changes, kept: [], keptLines: [], next: '', mode: 'standard' };
}

function areSame(...sides: Range[][]): boolean {
  const [a, b] = sides.map((ranges) =>
    ranges
      .map(({ start, end, topic, summary }) => JSON.stringify([start, end, oneLine(topic, Infinity), summary.trim()]))
      .sort()
      .join(),
  );
  return a === b;
}

/** `draft`, having seen this revision of the terminal's. */
export function acknowledge(draft: Draft, { entryId, ranges }: TerminalDraft): Draft {
  return { ...draft, base: { entryId, ranges } };
}

/** `draft` with the terminal's anchor and ranges. */
export function adopt(draft: Draft, terminal: TerminalDraft): Draft {
  const keys = new Map(draft.ranges.map(({ start, key }) => [start, key]));
  const ranges = terminal.ranges.map((range) => ({
    ...range,
    key: keys.get(range.start) ?? `${terminal.entryId} ${range.start}`,
    author: 'person' as const,
  }));
  return acknowledge({ ...draft, anchor: terminal.anchor, ranges }, terminal);
}

/** Brings the terminal's changes into a draft, unless both sides have changed it. */
export function reconcile(draft: Draft, terminal: TerminalDraft): Draft | 'conflict' {
  const base = draft.base?.ranges ?? [];
  if (draft.base?.entryId === terminal.entryId) return draft;
  if (areSame(draft.ranges, terminal.ranges) || areSame(base, terminal.ranges)) {
    return acknowledge({ ...draft, anchor: terminal.anchor }, terminal);
  }
  return areSame(base, draft.ranges) ? adopt(draft, terminal) : 'conflict';
}
