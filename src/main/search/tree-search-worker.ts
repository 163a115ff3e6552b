import { answerOnce } from '../system/workers.ts';
import { searchEntries } from './tree-search.ts';

answerOnce(searchEntries);
