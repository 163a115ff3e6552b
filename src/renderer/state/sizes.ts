import { sizesAround, TokenEstimator } from '../../core/context/sizes.ts';
import { compactCount } from '../../core/figures.ts';
import type { Skeleton } from '../../core/session/skeleton.ts';
import type { OpenSession } from './open-session.svelte.ts';

const estimators = new WeakMap<Int32Array, TokenEstimator>();
const savings = new WeakMap<Skeleton, Map<number, string>>();

/** The tokens along the branch being read. */
export function estimatorOf({ skeleton, branch, agent }: OpenSession): TokenEstimator {
  const estimator = estimators.get(branch) ?? new TokenEstimator(skeleton, branch, agent);
  estimators.set(branch, estimator);
  return estimator;
}

/** What the change that `record` closes took off the context, as the review said it; or '' if nothing. */
export function savingAt({ skeleton, agent }: Pick<OpenSession, 'skeleton' | 'agent'>, record: number): string {
  const known = savings.get(skeleton) ?? new Map<number, string>();
  savings.set(skeleton, known);
  if (!known.has(record)) {
    const { before, after } = sizesAround(skeleton, record, agent);
    known.set(
      record,
      after < before ? `−${compactCount(before - after)} · ${Math.round((1 - after / before) * 100)}%` : '',
    );
  }
  return known.get(record) ?? '';
}
