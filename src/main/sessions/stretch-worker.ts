import { answerOnce } from '../workers.ts';
import { scanStretch } from './stretch.ts';

answerOnce(scanStretch);
