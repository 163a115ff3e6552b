/** Checks the request that Pi would send against what providers refuse, and works out the least that mends it. */
import type { Context, ContextItem } from '../context/context.ts';
import { isEditable } from '../context/overrides.ts';
import { modelAt } from '../context/model.ts';
import { groupBy } from '../group.ts';
import { phrase, refuse, type Phrase } from '../phrase.ts';
import { oneLine } from '../session/message.ts';
import { exchangesOf } from '../session/exchanges.ts';
import { Flag, type Skeleton } from '../session/skeleton.ts';
import { mendEmptyCalls, mendEmptyKeys, mendMessagesBetween, mendOrphans, mendStaleReasoning } from './calls.ts';
import { endingErrors } from './errors.ts';
import { mendHeavyImages, mendImageCounts, mendImageForms, type RequestLimits } from './images.ts';
import { Mending } from './mending.ts';

/** The documented limits, for a model that no catalog here lists. */
const USUAL_LIMITS: [RegExp, RequestLimits][] = [
  [/claude/, { bytes: 32 * 2 ** 20, images: 600 }],
  [/gemini/, { bytes: 100 * 2 ** 20, images: 3600 }],
];

/** One provider's rule is applied to its own models, and to any session that ends in a refusal. */
export function mendRequest(context: Context, limits?: RequestLimits, errors = endingErrors(context)): Mending {
  const { flags } = context.session.skeleton;
  const { provider, model } = modelAt(context);
  const isRefused = errors?.cause === 'refused';
  const mending = new Mending(context);

  mendEmptyCalls(mending);
  if (isRefused || provider.includes('bedrock')) mendEmptyKeys(mending);
  mendHeavyImages(mending);
  if (isRefused || model.includes('claude')) mendImageForms(mending);
  mendImageCounts(mending, limits ?? USUAL_LIMITS.find(([family]) => family.test(model))?.[1] ?? {});
  mendMessagesBetween(mending);
  mendOrphans(mending);
  if (isRefused && /signature/i.test(errors.text) && /thinking/i.test(errors.text)) {
    mendStaleReasoning(mending, (entry) => (flags[entry] & Flag.thinking) > 0);
  }
  return mending;
}

/** What a mending does to what the model reads. */
export function curesOf({ faults }: Mending, { line }: Skeleton): Phrase[] {
  return [...groupBy(faults, ({ cure }) => JSON.stringify(cure)).values()].map((same) => {
    const lines = [...new Set(same.map(({ entry }) => line[entry]))].join(', ');
    return phrase('Line {line}: {cure}', { line: oneLine(lines, 80), cure: same[0].cure });
  });
}

/** Leaves out a message that no rule explains. A result becomes a note, so that its call stays answered. */
export function leaveOut(mending: Mending, id: string): ContextItem[] {
  const { items } = mending;
  const item = items.find((other) => other.id === id);
  if (!item || !isEditable(item.message)) refuse('Entry {id} is not a message that can be left out.', { id });
  const results = (exchangesOf(items).callsIn.get(item) ?? []).flatMap(({ result }) => result ?? []);
  const isResult = item.message.role === 'toolResult';
  mending.put(item, isResult ? [{ type: 'text', text: '[This output was left out: the provider refused it.]' }] : []);
  for (const result of results) mending.put(result, []);
  return [item, ...results];
}
