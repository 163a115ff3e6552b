import { obeys } from '../agents/agents.ts';
import type { Context } from '../context/context.ts';
import { choicesIn, withSuggestion } from '../draft/choices.ts';
import type { Draft } from '../draft/draft.ts';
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

/** `draft` with a new suggestion for `share` of the messages, around what the user and the planner have chosen. */
export function suggestedDraft(
  drafted: DraftedContext,
  draft: Draft,
  share: number,
): { draft: Draft; suggestion: Suggestion } {
  const { next, verbatim, mode } = draft;
  const suggester = new Suggester(drafted.context, { keep: drafted.options.keep, next, verbatim, mode });
  const size = suggester.sizeAt(share);
  const suggestion = suggester.plan(size, choicesIn(draft), { sparesProse: true });
  return { suggestion, draft: { ...withSuggestion(draft, suggestion, format), size } };
}
