import { changesAt } from '../../core/story/changes.ts';
import { SessionFile } from '../sessions/session-file.ts';
import { answerOnce } from '../system/workers.ts';

export interface ChangesJob {
  path: string;
  dataDir: string;
  leaf: number;
}

answerOnce(({ path, dataDir, leaf }: ChangesJob) => {
  const file = new SessionFile(path, { dataDir, interactive: false });
  file.catchUp();
  return file.use((session) => changesAt(session, leaf));
});
