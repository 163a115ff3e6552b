import * as v from 'valibot';
import { Count } from '../schemas.ts';
import { refuse } from '../phrase.ts';

export interface Candidate {
  /** Refs. */
  start: string;
  end: string;
  /** The ids of the first entries of those atoms. */
  entryIds: [string, string];
  topic: string;
  reason: string;
  tokens: number;
}

export type Question = { text: string } & (
  | { kind: 'choice'; options: string[] }
  | { kind: 'confirm' }
  | { kind: 'text' }
  | { kind: 'ranges'; candidates: Candidate[] }
);

/** The position of an option, yes or no, a text, or the positions of the ticked candidates. */
export const Answer = v.union([Count, v.boolean(), v.pipe(v.string(), v.maxLength(100_000)), v.array(Count)]);
export type Answer = v.InferOutput<typeof Answer>;

/** A question with all that it offered, since a reply may say "the second". */
export function questionText(question: Question): string {
  let offered: string[] = [];
  if (question.kind === 'choice') offered = question.options;
  if (question.kind === 'ranges')
    offered = question.candidates.map(({ start, end, topic }) => `${start}–${end} ${topic}`);
  return [question.text, ...offered.map((option, at) => `${at + 1}. ${option}`)].join('\n');
}

/** An answer as the model gets it. One that does not fit its question is refused. */
export function wordsOf(question: Question, answer: Answer): string {
  if (question.kind === 'confirm' && typeof answer === 'boolean') return answer ? 'Yes' : 'No';
  if (question.kind === 'text' && typeof answer === 'string') return answer;
  if (question.kind === 'choice' && typeof answer === 'number' && answer in question.options) {
    return question.options[answer];
  }
  if (question.kind === 'ranges' && Array.isArray(answer) && answer.every((at) => at in question.candidates)) {
    const ticked = question.candidates.filter((_, at) => answer.includes(at));
    return ticked.map(({ start, end, topic }) => `${start}–${end} ${topic}`).join('\n') || 'None of them';
  }
  return refuse('That answer does not fit the question.');
}

/** The answers to the questions that followed one message of the user, for when that run is tried again. */
export class Replay {
  readonly #answers = new Map<string, Answer>();
  readonly #asked = new Map<string, number>();

  /**
   * Its place in the run is no part of a question's identity, since a second try may ask in another order. `lead` is
   * what the planner said just before, without which one "Shall I?" would pass for another.
   */
  identify(question: Question, lead: string): string {
    const content = JSON.stringify([question, lead.trim()]);
    const earlier = this.#asked.get(content) ?? 0;
    this.#asked.set(content, earlier + 1);
    return `${earlier} ${content}`;
  }

  answerTo(identity: string): Answer | undefined {
    return this.#answers.get(identity);
  }

  record(identity: string, answer: Answer): void {
    this.#answers.set(identity, answer);
  }

  rewind(): void {
    this.#asked.clear();
  }
}
