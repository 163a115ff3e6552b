import type { RequestLimits } from '../../core/repair/images.ts';
import { SessionFile } from '../sessions/session-file.ts';
import type { ScanJob } from '../sessions/scan-worker.ts';
import { answerOnce } from '../system/workers.ts';
import { examine } from './examine.ts';

export type DoctorJob = ScanJob & { limits?: RequestLimits };

answerOnce(({ path, dataDir, limits }: DoctorJob) => {
  const file = new SessionFile(path, { dataDir, interactive: false });
  file.catchUp();
  return examine(file, limits);
});
