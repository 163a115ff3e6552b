import { phrase, type Phrase } from '../phrase.ts';
import type { Offer } from './drafted-context.ts';
import { wordsOf, type Answer, type Question } from './question.ts';

export type Line =
  | { kind: 'user' | 'planner'; text: string }
  | { kind: 'step'; label: Phrase; refused?: boolean; key?: string; offer?: Offer }
  /** With no `answer`, the user skipped it. */
  | { kind: 'answer'; question: Question; answer?: Answer; replayed?: boolean };

export type Standing =
  | { status: 'idle' | 'stopped' }
  | { status: 'working'; delay?: Phrase }
  | { status: 'asking'; id: string; question: Question }
  | { status: 'failed'; reason: Phrase };

/** A planning talk. It is kept in memory only, and never written to a session. */
export interface Talk {
  standing: Standing;
  lines: Line[];
  tokens: number;
  cost: number;
}

export function unstartedTalk(): Talk {
  return { standing: { status: 'idle' }, lines: [], tokens: 0, cost: 0 };
}

/** What a new Pi must be told to go on with a talk. */
export function recap(lines: Line[]): string {
  return lines
    .flatMap((line) => {
      if (line.kind === 'step') return [];
      if (line.kind !== 'answer') return `${line.kind === 'user' ? 'User' : 'You'}: ${line.text}`;
      const answer = line.answer === undefined ? '(skipped)' : wordsOf(line.question, line.answer);
      return `You: ${line.question.text}\nUser: ${answer}`;
    })
    .join('\n\n');
}

/** A provider's complaint, with what to do about it. */
export function providerFailure(complaint: string): Phrase {
  const cause = (/"message":\s*"([^"]+)"/.exec(complaint)?.[1] ?? complaint).slice(0, 400);
  if (/\b429\b|rate.?limit|quota|usage limit/i.test(complaint)) {
    return phrase('The provider is limiting requests. Wait and try again, or choose another model. It said: {cause}', {
      cause,
    });
  }
  if (/\b40[13]\b|api.?key|authenticat|\/login/i.test(complaint)) {
    return phrase('Pi is not logged in to this provider. Run /login in Pi, then try again. It said: {cause}', {
      cause,
    });
  }
  return phrase('The model failed: {cause}', { cause });
}
