import { isEmptyPlan, type ChangeOf } from '../change/change.ts';
import type { SizeChange, Writer } from '../change/outcome.ts';
import { planChange } from '../change/plan.ts';
import { effectOf, type CacheCost } from '../change/review.ts';
import { analysisOf } from '../context/analysis.ts';
import type { Context } from '../context/context.ts';
import { carriedText } from '../midcompact/summary.ts';
import type { DeletionTarget } from '../session/entry.ts';
import type { Choices } from '../suggest/choices.ts';
import type { Suggestion } from '../suggest/suggester.ts';
import { fitPlan } from './fit.ts';
import { withLaterWork } from '../change/later-work.ts';

/** What a plan would do, as the list shows it. */
export interface Outlook extends SizeChange {
  /** By id, the tokens that each changed entry loses. A summary counts against the entry that carries it. */
  saved: Record<string, number>;
  gone: DeletionTarget[];
  /** The ids of the entries that lose lines. */
  trimmed: string[];
  cache?: CacheCost;
}

function tokensById(context: Context, idOf: (entry: number, id: string) => string): Map<string, number> {
  const tokens = new Map<string, number>();
  for (const item of context.items) {
    const id = idOf(item.entry, item.id);
    tokens.set(id, (tokens.get(id) ?? 0) + analysisOf(context).tokensOf(item));
  }
  return tokens;
}

/** Measures the part of `wanted` that can be committed, by planning its lines. A summary may still be empty. */
export function outlookOf(atAnchor: Context, wanted: ChangeOf<'commit'>): Outlook {
  const { session } = atAnchor;
  const context = withLaterWork(atAnchor);
  const { plan, gone } = fitPlan(context, wanted);
  const { size } = analysisOf(context);
  const ranges = plan.ranges.map((range) => (range.summary.trim() ? range : { ...range, summary: '…' }));
  let lines = 0;
  const writer: Writer = { batch: 'trial', now: new Date().toISOString(), newId: () => `trial-${lines++}` };
  const contexts = isEmptyPlan(plan) ? undefined : planChange(session, { ...plan, ranges }, writer).contexts;
  if (!contexts) return { before: size, after: size, saved: {}, gone, trimmed: [] };

  const had = tokensById(context, (_, id) => id);
  // A commit that closes pi-midcompact's draft repeats the later work under new ids.
  const left = tokensById(contexts.after, (entry, id) =>
    entry < session.skeleton.count ? id : (contexts.after.session.read(entry).coppice?.copyOf ?? id),
  );
  const saved = [...had].map(([id, tokens]) => [id, tokens - (left.get(id) ?? 0)] as const);
  const { tokensBefore, tokensAfter, cache } = effectOf(contexts.before, contexts.after);
  return {
    before: tokensBefore,
    after: tokensAfter,
    saved: Object.fromEntries(saved.filter(([, tokens]) => tokens !== 0)),
    gone,
    trimmed: (plan.trims ?? []).map(({ entryId }) => entryId),
    cache,
  };
}

/** The same from the suggester's own count, which is fast enough to follow a drag. */
export function outlookOfSuggestion(context: Context, suggestion: Suggestion, choices: Choices = {}): Outlook {
  const { atoms, positions, estimator, size } = analysisOf(context);
  const left = new Map(Object.entries(suggestion.entryTokens));
  const gone = [...suggestion.deletions, ...(choices.deletions ?? [])].filter(({ kind }) => kind === 'content_block');
  for (const [entryId, tokens] of left) if (tokens === 0) gone.push({ kind: 'entry', entryId });

  for (const range of [...suggestion.ranges, ...(choices.ranges ?? [])]) {
    const [first, last] = [positions.get(range.start), positions.get(range.end)];
    if (first === undefined || last === undefined) continue;
    for (const { kind, items } of atoms.slice(first, last + 1)) {
      if (kind !== 'bash') for (const { id } of items) left.set(id, 0);
    }
    left.set(range.start, Math.round((carriedText({ id: 'c0000', ...range }).length / 4) * estimator.ratio));
  }
  const had = tokensById(context, (_, id) => id);
  return {
    before: size,
    after: suggestion.tokens,
    saved: Object.fromEntries([...left].map(([id, tokens]) => [id, (had.get(id) ?? 0) - tokens])),
    gone,
    trimmed: [...suggestion.trims, ...(choices.trims ?? [])].map(({ entryId }) => entryId),
  };
}
