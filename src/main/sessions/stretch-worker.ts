import { answerOnce } from '../system/workers.ts';
import { scanStretch } from './stretch.ts';

answerOnce(scanStretch);
