import * as v from 'valibot';
import { Summary, Title } from '../change/change.ts';
import { Draft } from '../draft/draft.ts';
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
  /** With `leavingFor`, the talk is for the summary of the branch that a resume at that entry leaves. */
  plannerOpen: call({ talk: TalkId, session: Handle, leavingFor: v.optional(EntryId) }).returns<void>(),
  /** `about` is the key of a range whose summary the user asks for. */
  plannerSend: call({ talk: TalkId, choice: ModelChoice, text: Summary, about: v.optional(Title) }).returns<void>(),
  plannerRetry: call({ talk: TalkId, choice: ModelChoice }).returns<void>(),
  /** With no answer, the question is skipped. */
  plannerAnswer: call({ talk: TalkId, question: v.string(), answer: v.optional(Answer) }).returns<void>(),
  plannerStop: call({ talk: TalkId }).returns<void>(),
  plannerClose: call({ talk: TalkId }).returns<void>(),

  /**
   * The window owns the draft. On `plannerNeedsDraft` it has the waiting tool call tried on it, again if the user has
   * edited meanwhile, then takes the new draft, if any, and confirms.
   */
  plannerTry: call({ talk: TalkId, draft: Draft }).returns<Draft | undefined>(),
  plannerConfirm: call({ talk: TalkId }).returns<void>(),
};

export interface PlannerEvents {
  plannerChanged: { talk: string; state: Talk };
  plannerNeedsDraft: { talk: string };
}
