import { obeys } from '../agents/agents.ts';
import type { Context } from '../context/context.ts';
import type { Draft, DraftRange } from '../draft/draft.ts';
import { format } from '../phrase.ts';
import { DEPTHS } from '../suggest/depths.ts';
import { Suggester, type Suggestion } from '../suggest/suggester.ts';
import type { DraftedContext } from './drafted-context.ts';
import { remainsOf, type Remains } from './remains.ts';

const views = new WeakMap<Context, Remains>();

export function canSuggest({ context }: DraftedContext): boolean {
  return obeys(context.session.agent, 'deletions');
}

/** What the usual suggestion leaves. It is the same whatever the draft holds, so pages stay put while that changes. */
export function trimmedViewOf(drafted: DraftedContext): Remains {
  const { context, options } = drafted;
  if (!canSuggest(drafted)) return ({ message }) => message;
  let view = views.get(context);
  if (!view) {
    const suggester = new Suggester(context, { keep: options.keep });
    const plan = suggester.plan(suggester.sizeAt(DEPTHS.balanced), {}, { sparesProse: true });
    view = remainsOf(context, { ...plan, mode: 'standard' });
    views.set(context, view);
  }
  return view;
}

export interface Wish {
  /** The size to leave, as a share of the messages. */
  share: number;
  next?: string;
  /** Entries that stay whole. */
  kept?: string[];
}

/** The draft with a new suggestion. The user's own changes and the planner's ranges stay, and count towards the size. */
export function withSuggestion(drafted: DraftedContext, wish: Wish): { draft: Draft; suggestion: Suggestion } {
  const { context, draft, options } = drafted;
  const ranges = draft.ranges.filter(({ author }) => author !== 'suggestion');
  const trims = draft.trims.filter(({ reason }) => reason === undefined);
  const deletions = draft.deletions.filter(({ entryId }) => !Object.hasOwn(draft.reasons, entryId));

  const suggester = new Suggester(context, { keep: options.keep, next: wish.next, mode: draft.mode });
  const choices = { kept: wish.kept, ranges, trims, deletions };
  const suggestion = suggester.plan(suggester.sizeAt(wish.share), choices, { sparesProse: true });

  const suggestedRanges = suggestion.ranges.map(({ first, last, attention, reason, ...range }): DraftRange => ({
    ...range,
    key: options.newKey(),
    author: 'suggestion',
    reason: format(reason),
  }));
  return {
    suggestion,
    draft: {
      ...draft,
      ranges: [...ranges, ...suggestedRanges],
      trims: [...trims, ...suggestion.trims.map((trim) => ({ ...trim, reason: format(trim.reason) }))],
      deletions: [...deletions, ...suggestion.deletions.map(({ reason, attention, ...target }) => target)],
      reasons: Object.fromEntries(suggestion.deletions.map(({ entryId, reason }) => [entryId, format(reason)])),
    },
  };
}
