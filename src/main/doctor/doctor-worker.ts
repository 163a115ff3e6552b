import { SessionFile } from '../sessions/session-file.ts';
import type { ScanJob } from '../sessions/scan-worker.ts';
import { answerOnce } from '../system/workers.ts';
import { examine } from './examine.ts';

answerOnce(({ path, dataDir }: ScanJob) => {
  const file = new SessionFile(path, { dataDir, interactive: false });
  file.catchUp();
  return examine(file);
});
