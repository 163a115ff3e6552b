import { agentFor, strongerAuthor } from '../../core/agents/agents.ts';
import { TokenEstimator } from '../../core/context/sizes.ts';
import { failedChangeFindings } from '../../core/doctor/failed-change-findings.ts';
import type { Summary } from '../../core/library/row.ts';
import { Flag } from '../../core/session/skeleton.ts';
import { pathTo, tipOf } from '../../core/session/tree.ts';
import { endingAt } from '../../core/story/ending.ts';
import { authorByPlace } from '../agents/places.ts';
import { examine } from '../doctor/examine.ts';
import { catchUp } from '../sessions/scanned.ts';
import { SessionFile } from '../sessions/session-file.ts';
import { SkeletonCache, WORTH_CACHING_BYTES } from '../sessions/skeleton-cache.ts';
import { dataDir } from '../system/paths.ts';

/** The size of the next request and the ending, for a session that does not end in a reply which tells both. */
export function standingOf(path: string): Pick<Summary, 'context' | 'ending'> & { isBroken?: boolean } {
  const cache = new SkeletonCache(dataDir());
  const cached = cache.load(path);
  const known = cached.cursor.offset;
  const scanned = catchUp(path, cached);
  if (Math.abs(scanned.cursor.offset - known) > WORTH_CACHING_BYTES) cache.save(path, scanned);
  const { skeleton } = scanned.builder;
  const agent = agentFor(strongerAuthor(scanned.cursor.author, authorByPlace(path)));
  const tip = tipOf(skeleton);
  const isBroken = skeleton.flags.some((flags) => flags & (Flag.orphan | Flag.cycle | Flag.repeatedId));
  return {
    isBroken,
    context: new TokenEstimator(skeleton, pathTo(skeleton, tip), agent).size,
    ending: endingAt(skeleton, tip),
  };
}

/** Whether the doctor finds anything harmful. It reads the whole context, so only suspects are sent here. */
export function hasHarm(path: string): boolean {
  const file = new SessionFile(path, { dataDir: dataDir(), interactive: false });
  file.catchUp();
  const findings = [...file.use(({ skeleton }) => failedChangeFindings(skeleton)), ...examine(file)];
  return findings.some(({ harmful }) => harmful);
}
