import { answerOnce } from '../workers.ts';
import { searchEntries } from './search.ts';

answerOnce(searchEntries);
