import { answerOnce } from '../system/workers.ts';
import { catchUpInParallel } from './parallel-scan.ts';
import { packScan, type PackedScan } from './scanned.ts';
import { SkeletonCache } from './skeleton-cache.ts';

export interface ScanJob {
  path: string;
  dataDir: string;
}

answerOnce(async ({ path, dataDir }: ScanJob): Promise<PackedScan> => {
  const cache = new SkeletonCache(dataDir);
  const scanned = await catchUpInParallel(path, cache.load(path));
  cache.save(path, scanned);
  return packScan(scanned);
});
