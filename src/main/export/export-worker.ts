import { answerOnce } from '../system/workers.ts';
import { exportBranch } from './export.ts';

answerOnce(exportBranch);
