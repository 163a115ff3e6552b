import { agentFor, strongerAuthor } from '../../core/agents/agents.ts';
import { TokenEstimator } from '../../core/context/sizes.ts';
import { pathTo, tipOf } from '../../core/session/tree.ts';
import { authorByPlace } from '../agents/places.ts';
import { catchUp } from '../sessions/scanned.ts';
import { SkeletonCache, WORTH_CACHING_BYTES } from '../sessions/skeleton-cache.ts';
import { dataDir } from '../system/paths.ts';

/** The size of the next request of a session that does not end in a reply which recorded it. */
export function contextSizeOf(path: string): number {
  const cache = new SkeletonCache(dataDir());
  const cached = cache.load(path);
  const known = cached.cursor.offset;
  const scanned = catchUp(path, cached);
  if (Math.abs(scanned.cursor.offset - known) > WORTH_CACHING_BYTES) cache.save(path, scanned);
  const { skeleton } = scanned.builder;
  const agent = agentFor(strongerAuthor(scanned.cursor.author, authorByPlace(path)));
  return new TokenEstimator(skeleton, pathTo(skeleton, tipOf(skeleton)), agent).size;
}
