import { answerOnce } from '../workers.ts';
import { catchUp, packScan, type PackedScan } from './scanned.ts';
import { SkeletonCache } from './skeleton-cache.ts';

export interface ScanJob {
  path: string;
  dataDir: string;
}

answerOnce(({ path, dataDir }: ScanJob): PackedScan => {
  const cache = new SkeletonCache(dataDir);
  const scanned = catchUp(path, cache.load(path));
  cache.save(path, scanned);
  return packScan(scanned);
});
