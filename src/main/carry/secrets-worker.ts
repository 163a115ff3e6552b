import { secretsIn } from '../export/secrets.ts';
import { answerOnce } from '../system/workers.ts';

answerOnce(secretsIn);
