import type { Phrase } from '../phrase.ts';
import type { Offer } from './drafted-context.ts';
import { questionText, wordsOf, type Answer, type Question } from './question.ts';

export type Line =
  /** `question` was still open when the user wrote. */
  | { kind: 'user'; text: string; question?: Question }
  | { kind: 'planner'; text: string }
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
      if (line.kind === 'planner') return `You: ${line.text}`;
      const asked = line.question ? `You asked: ${questionText(line.question)}\n` : '';
      if (line.kind === 'user') return `${asked}User: ${line.text}`;
      const answer = line.answer === undefined ? '(skipped)' : wordsOf(line.question, line.answer);
      return `${asked}User: ${answer}`;
    })
    .join('\n\n');
}
