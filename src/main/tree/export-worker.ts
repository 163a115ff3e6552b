import { answerOnce } from '../workers.ts';
import { exportBranch } from './export.ts';

answerOnce(exportBranch);
