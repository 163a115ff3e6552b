import * as v from 'valibot';
import { Summary, Title } from '../change/change.ts';
import { Answer } from '../planner/question.ts';
import type { Talk } from '../planner/talk.ts';
import { EntryId } from '../schemas.ts';
import { call, Handle } from './define.ts';

const TalkId = v.pipe(v.string(), v.uuid());

export const ModelChoice = v.strictObject({
  /** `provider/id`. */
  model: v.pipe(Title, v.regex(/^[^-]/)),
  /** Whether Pi loads the user's extensions, as it must for a model that one of them provides. */
  extensions: v.boolean(),
});
export type ModelChoice = v.InferOutput<typeof ModelChoice>;

export interface Models {
  /** Those that the user is logged in to, each as `provider/id`. */
  available: string[];
  usual: string;
}

export const plannerCalls = {
  /** Sends nothing to any model. */
  plannerModels: call({ extensions: v.boolean() }).returns<Models>(),
  /** The talks about drafts. Each has the id of its draft. */
  plannerTalks: call({}).returns<{ talk: string; state: Talk; session: string; anchor: string }[]>(),
  plannerSend: call({
    talk: TalkId,
    choice: ModelChoice,
    text: Summary,
    /** The talk is not about a draft, but for the summary of the branch that this resume leaves. It ends with the page. */
    leaving: v.optional(v.strictObject({ session: Handle, entryId: EntryId })),
  }).returns<void>(),
  plannerRetry: call({ talk: TalkId, choice: ModelChoice }).returns<void>(),
  /** With no answer, the question is skipped. */
  plannerAnswer: call({ talk: TalkId, question: v.string(), answer: v.optional(Answer) }).returns<void>(),
  plannerStop: call({ talk: TalkId }).returns<void>(),
  plannerClose: call({ talk: TalkId }).returns<void>(),
};
