import { sizesAround, TokenEstimator } from '../../core/context/sizes.ts';
import { compactCount } from '../../core/figures.ts';
import type { Skeleton } from '../../core/session/skeleton.ts';
import type { OpenSession } from './open-session.svelte.ts';

const estimators = new WeakMap<OpenSession, { key: string; branch: Int32Array; estimator: TokenEstimator }>();
const savings = new WeakMap<Skeleton, Map<number, string>>();

/** The tokens along the branch being read. Of a branch that grows, only the new entries are weighed. */
export function estimatorOf(session: OpenSession): TokenEstimator {
  const { skeleton, branch, agent, epoch } = session;
  const [known, key] = [estimators.get(session), `${epoch} ${agent}`];
  if (known?.branch === branch) return known.estimator;
  const goesOn = known?.key === key && known.estimator.extend(skeleton, branch);
  const estimator = goesOn ? known.estimator : new TokenEstimator(skeleton, branch, agent);
  estimators.set(session, { key, branch, estimator });
  return estimator;
}

/** What the change that `record` closes took off the context, as the review said it; or '' if nothing. */
export function savingAt({ skeleton, agent }: Pick<OpenSession, 'skeleton' | 'agent'>, record: number): string {
  const known = savings.get(skeleton) ?? new Map<number, string>();
  savings.set(skeleton, known);
  if (!known.has(record)) {
    const { before, after } = sizesAround(skeleton, record, agent);
    const percent = Math.round((1 - after / before) * 100);
    known.set(record, after < before ? `−${compactCount(before - after)} · ${percent}%` : '');
  }
  return known.get(record) ?? '';
}
