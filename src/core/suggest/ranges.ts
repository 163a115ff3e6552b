import { sumOf } from '../figures.ts';
import { canCarry, type Span } from '../change/ranges.ts';
import type { Atom } from '../context/atoms.ts';
import type { Analysis } from '../context/analysis.ts';
import { carriedText } from '../midcompact/summary.ts';
import { phrase, type Phrase } from '../phrase.ts';
import { actionsOf, unresolvedFailures } from './actions.ts';
import { FactIndex } from './facts.ts';
import { summarise } from './summarise.ts';

export const DEPTHS = ['light', 'balanced', 'deep'] as const;
export type Depth = (typeof DEPTHS)[number];

export interface SuggestedSpan extends Span {
  reason: Phrase;
}

const RULES: Record<Depth, { oldestShare: number; replies: boolean; leastSaving: number }> = {
  light: { oldestShare: 0.5, replies: false, leastSaving: 1000 },
  balanced: { oldestShare: 1, replies: false, leastSaving: 100 },
  deep: { oldestShare: 1, replies: true, leastSaving: 30 },
};

/** The runs of finished work. They hold no user message, nothing of the latest turn and no unresolved failure. */
function finishedRuns(atoms: Atom[], sizes: number[], depth: Depth): { first: number; last: number }[] {
  const { oldestShare, replies } = RULES[depth];
  const latestTurn = atoms.findLastIndex(({ kind }) => kind === 'user');
  const unresolved = unresolvedFailures(atoms);
  const runs: { first: number; last: number }[] = [];
  let allowance = sizes.reduce((sum, size) => sum + size, 0) * oldestShare;

  for (let at = 0; at < latestTurn && allowance >= sizes[at]; allowance -= sizes[at++]) {
    const { kind, protection } = atoms[at];
    const isWork = kind === 'tool_exchange' || (kind === 'assistant' && (replies || sizes[at] === 0));
    if (!isWork || protection || unresolved.has(at)) continue;
    const run = runs.at(-1);
    if (run?.last === at - 1) run.last = at;
    else runs.push({ first: at, last: at });
  }
  return runs;
}

/** A plan made with no model: each run of finished work whose factual summary is much shorter than it. */
export function suggestRanges(
  atoms: Atom[],
  analysis: Analysis,
  depth: Depth,
  index = new FactIndex(atoms),
): SuggestedSpan[] {
  const sizes = atoms.map((atom) => sumOf(atom.items, analysis.tokensOf));
  const summarised = new Uint8Array(atoms.length);
  const stated = new Set<string>();
  let turnsLeft = atoms.filter(({ kind }) => kind === 'user').length;
  let counted = 0;

  return finishedRuns(atoms, sizes, depth).flatMap(({ first, last }) => {
    for (; counted < first; counted++) if (atoms[counted].kind === 'user') turnsLeft--;
    const own = atoms.slice(first, last + 1);
    const facts = index
      .onlyIn(first, last, (at) => !summarised[at])
      .filter((fact) => fact.usedLater && !stated.has(fact.text));
    const { topic, summary } = summarise(own, facts);
    const size = sizes.slice(first, last + 1).reduce((sum, tokens) => sum + tokens, 0);
    const saving = size - (carriedText({ id: 'c0000', topic, summary }).length / 4) * analysis.estimator.ratio;
    if (
      !summary ||
      saving < Math.max(RULES[depth].leastSaving, size * 0.3) ||
      !own.some(({ items }) => canCarry(items[0]))
    )
      return [];

    summarised.fill(1, first, last + 1);
    for (const fact of facts) stated.add(fact.text);
    const actions = own.flatMap(actionsOf);
    const values = { turns: turnsLeft, calls: actions.length, failures: actions.filter(({ failed }) => failed).length };
    const reason =
      values.failures > 0
        ? phrase(
            'Finished work whose failures were later resolved. Tool calls: {calls}; failures: {failures}; turns since: {turns}.',
            values,
          )
        : phrase('Finished work with no failure. Tool calls: {calls}; turns since: {turns}.', values);
    return { first, last, topic, summary, reason };
  });
}
