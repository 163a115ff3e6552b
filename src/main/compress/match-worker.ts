import { answerOnce } from '../system/workers.ts';

export interface MatchJob {
  texts: string[];
  pattern: string;
}

answerOnce(({ texts, pattern }: MatchJob): number[] => {
  const expression = new RegExp(pattern, 'im');
  return texts.map((text) => text.search(expression));
});
