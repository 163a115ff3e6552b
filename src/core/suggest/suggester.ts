import { isEmptyPlan } from '../change/change.ts';
import type { Context } from '../context/context.ts';
import { compactCount, sumOf } from '../figures.ts';
import { phrase, type Phrase } from '../phrase.ts';
import { Settled, type Choices } from './choices.ts';
import { Groundwork, type SuggesterOptions } from './groundwork.ts';
import { orderOf, proseOrderOf, type Step } from './order.ts';
import { REASONS, STAYING, stayingAs } from './reasons.ts';
import { PlanInProgress } from './plan-in-progress.ts';
import { PlanWriter, type Changes } from './plan-writer.ts';

export interface Suggestion extends Changes {
  /** About the size of a request after it and the choices. */
  tokens: number;
  /** By id, the tokens that each entry is left with, if the plan or the choices change it. */
  entryTokens: Record<string, number>;
  shortensProse: boolean;
  /** Reasoning that goes with no change of its own, because the model binds it to what came before. */
  staleTokens: number;
  /** If the size was not reached, all that stays, the largest first. */
  obstacles: { what: Phrase; tokens: number }[];
}

/**
 * Ranks all that a context can give up once, the least useful first. A plan is the start of that order, so a smaller
 * size only ever takes more, and another size costs no second reading.
 */
export class Suggester {
  readonly #groundwork: Groundwork;
  readonly #order: Step[];
  readonly #proseOrder: Step[];

  constructor(context: Context, options: SuggesterOptions = {}) {
    this.#groundwork = new Groundwork(context, options);
    const { survey, trims } = this.#groundwork;
    this.#order = orderOf(survey, trims);
    this.#proseOrder = [
      ...this.#groundwork.thinkingTurns().map((replies): Step => ({ kind: 'replies', replies })),
      ...proseOrderOf(survey, trims),
    ];
  }

  /** The size of a request whose messages are at `share` of what they are now. No plan shortens the system prompt. */
  sizeAt(share: number): number {
    const { analysis, survey, layouts } = this.#groundwork;
    const system = sumOf(survey.sources, ({ item, index }) =>
      item.message.role === 'system' ? layouts[index].tokens : 0,
    );
    const fixed = analysis.estimator.overhead + system;
    return Math.round(fixed + (analysis.size - fixed) * share);
  }

  /** The plan for a request of `size` tokens. With `sparesProse` it stops short sooner than touch the model's words. */
  plan(size: number, choices: Choices = {}, { sparesProse = false } = {}): Suggestion {
    const progress = new PlanInProgress(this.#groundwork);
    const settled = new Settled(this.#groundwork, progress.size, choices);
    for (const order of sparesProse ? [this.#order] : [this.#order, this.#proseOrder]) {
      for (const step of order) {
        if (progress.size.tokens <= size) break;
        if (settled.allows(step)) progress.take(step, step.kind === 'stretch' ? settled.charsIn(step.stretch) : 0);
      }
    }
    const changes = new PlanWriter(this.#groundwork, progress, settled).write();
    const { tokens, staleTokens } = progress.size;
    return {
      ...changes,
      tokens: Math.round(tokens),
      entryTokens: progress.size.byEntry(),
      shortensProse: [changes.trims, changes.deletions, changes.ranges].some((all) =>
        all.some(({ reason }) => reason === REASONS.prose),
      ),
      staleTokens: Math.round(staleTokens),
      obstacles: tokens > size ? this.#obstacles(progress, settled) : [],
    };
  }

  #obstacles({ size, summarised }: PlanInProgress, settled: Settled): Suggestion['obstacles'] {
    const { survey, analysis } = this.#groundwork;
    const totals = new Map([[STAYING.system, analysis.estimator.overhead]]);
    for (const source of survey.sources) {
      const guards = (source.call ? [source.call] : source.calls).map((call) => survey.guards.calls.get(call));
      const what = settled.keeps(source) ? STAYING.chosen : stayingAs(source, guards.find(Boolean));
      if (!summarised[source.atom]) totals.set(what, (totals.get(what) ?? 0) + size.tokensOf(source));
    }
    const rest = size.tokens - sumOf([...totals.values()], (tokens) => tokens);
    totals.set(STAYING.summaries, (totals.get(STAYING.summaries) ?? 0) + rest);
    return [...totals]
      .map(([what, tokens]) => ({ what, tokens: Math.round(tokens) }))
      .filter(({ tokens }) => tokens > 0)
      .sort((a, b) => b.tokens - a.tokens);
  }
}

const MOST_OBSTACLES = 4;

/** What a user must hear of a plan that was asked to leave `size` of `before` tokens. */
export function notesOn(plan: Suggestion, size: number, before: number): Phrase[] {
  const write = compactCount(plan.tokens) === compactCount(size) ? String : compactCount;
  const sizes = { tokens: write(plan.tokens), size: write(Math.round(size)) };
  const notes: Phrase[] = [];
  if (plan.obstacles.length > 0) {
    const staying = plan.obstacles
      .slice(0, MOST_OBSTACLES)
      .map(({ what, tokens }) => phrase('{what} ({tokens})', { what, tokens: compactCount(tokens) }))
      .reduce((first, second) => phrase('{first}; {second}', { first, second }));
    notes.push(
      phrase('The plan reaches about {tokens} tokens, short of the target of {size}. What stays: {staying}.', {
        ...sizes,
        staying,
      }),
    );
  } else if (!isEmptyPlan(plan) && Math.min(size, before) - plan.tokens > before * 0.05) {
    notes.push(
      plan.staleTokens > 0
        ? phrase(
            'The plan leaves about {tokens} tokens, not {size}: this model’s reasoning goes once anything before it changes.',
            sizes,
          )
        : phrase('The plan leaves about {tokens} tokens, not {size}: its last step cannot be taken in part.', sizes),
    );
  }
  if (plan.shortensProse)
    notes.push(phrase('To come this far, the plan shortens the oldest of the model’s own words.'));
  return notes;
}
