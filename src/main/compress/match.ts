import { refuse } from '../../core/phrase.ts';
import { finderOf } from '../../core/text-match.ts';
import { runInWorker } from '../system/workers.ts';
import type { MatchJob } from './match-worker.ts';

const TIME_LIMIT_MS = 3000;

/** Where `pattern` first matches in each text, ignoring case, or -1. A regular expression runs where it can be stopped. */
export async function firstMatches(texts: string[], pattern: string, isRegex: boolean): Promise<number[]> {
  if (!isRegex) return texts.map(finderOf(pattern));
  const signal = AbortSignal.timeout(TIME_LIMIT_MS);
  return runInWorker<number[]>('match-worker', { texts, pattern } satisfies MatchJob, signal).catch(
    (error: unknown) => {
      if (!signal.aborted) throw error;
      refuse('That pattern was stopped after {seconds} seconds. Make it simpler.', { seconds: TIME_LIMIT_MS / 1000 });
    },
  );
}
