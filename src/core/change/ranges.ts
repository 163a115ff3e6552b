import type { Analysis } from '../context/analysis.ts';
import { PROTECTIONS, type Atom } from '../context/atoms.ts';
import type { ContextItem } from '../context/context.ts';
import { phrase, refuse, type Phrase } from '../phrase.ts';
import { isUnsent } from '../session/message.ts';
import type { Range } from './change.ts';

/** Positions among the atoms, both included. */
export interface Bounds {
  first: number;
  last: number;
}

/** A range at its place among the atoms. */
export type Span = Bounds & Omit<Range, 'start' | 'end'>;

/** A range with only the fields that a commit stores. */
export function bare({ start, end, topic, summary, keepsCall }: Range): Range {
  return { start, end, topic, summary, ...(keepsCall && { keepsCall }) };
}

export function overlaps(a: Bounds, b: Bounds): boolean {
  return a.first <= b.last && b.first <= a.last;
}

export function itemsIn(atoms: Atom[], { first, last }: Bounds): ContextItem[] {
  return atoms.slice(first, last + 1).flatMap((atom) => atom.items);
}

/** Pi sends a summary only in a user message or a finished reply. */
export function canCarry({ message }: ContextItem): boolean {
  return (message.role === 'user' || message.role === 'assistant') && !isUnsent(message);
}

export function locateRanges({ positions }: Pick<Analysis, 'positions'>, ranges: Range[]): Span[] {
  return ranges.map(({ start, end, topic, summary, keepsCall }, at) => {
    const locate = (id: string): number =>
      positions.get(id) ??
      refuse('Range {number} is no longer in the context: entry {id} has been compressed, deleted or compacted away.', {
        number: at + 1,
        id,
      });
    return { first: locate(start), last: locate(end), topic, summary, keepsCall };
  });
}

/** The one check of ranges, for people, scripts and the planner alike. A draft may have summaries `pending`. */
export function checkSpans(atoms: Atom[], spans: Span[], { pending = false } = {}): void {
  const nameOf = (span: Span): Phrase =>
    phrase('Range {number} ({start}–{end})', {
      number: spans.indexOf(span) + 1,
      start: atoms[span.first].ref,
      end: atoms[span.last].ref,
    });

  let previous: Span | undefined;
  for (const span of spans.toSorted((a, b) => a.first - b.first)) {
    if (span.first > span.last) refuse('{range} is reversed: its start comes after its end.', { range: nameOf(span) });
    if (previous && span.first <= previous.last) {
      refuse('{range} overlaps {other}.', { range: nameOf(span), other: nameOf(previous) });
    }
    for (const { ref, protection } of atoms.slice(span.first, span.last + 1)) {
      if (!protection) continue;
      refuse('{range} holds the protected atom {ref}: {reason}.', {
        range: nameOf(span),
        ref,
        reason: PROTECTIONS[protection],
      });
    }
    if (!pending && !span.summary.trim()) refuse('{range} has an empty summary.', { range: nameOf(span) });
    if (!itemsIn(atoms, span).some(canCarry)) {
      refuse('{range} holds only shell commands or failed replies, and Pi sends no summary in those. Widen it.', {
        range: nameOf(span),
      });
    }
    previous = span;
  }
}
