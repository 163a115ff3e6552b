import type { Handlers } from '../../core/contract/define.ts';
import type { plannerCalls } from '../../core/contract/planner.ts';
import type { Draft } from '../../core/draft/draft.ts';
import { failed, unwrap, type Reply } from '../../core/contract/reply.ts';
import { refuse } from '../../core/phrase.ts';
import type { Step } from '../../core/planner/desk.ts';
import type { Talk } from '../../core/planner/talk.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { listModels } from '../planner/pi-process.ts';
import { Planner } from '../planner/planner.ts';
import { branchLeft, onDraft, type Subject } from '../planner/subject.ts';

/** Streamed words reach the window no more often. */
const FRAME_MS = 50;

interface Open {
  planner: Planner;
  /** The tool call that waits for the window's draft, and what it came to when last tried. */
  waiting?: { attempt(draft: Draft): Step; outcome?: Reply<Step>; finish(outcome: Reply<Step>): void };
}

export function plannerHandlers(workspace: Workspace): Handlers<typeof plannerCalls> {
  const { sessions, emit } = workspace;
  const talks = new Map<string, Open>();
  const opened = (talk: string): Open => talks.get(talk) ?? refuse('That talk has ended. Start a new one.');
  workspace.onClose(() => talks.forEach(({ planner }) => planner.stop()));

  return {
    plannerModels: ({ extensions }) => listModels(workspace, extensions),
    plannerOpen: async ({ talk, session, leavingFor }) => {
      const file = await sessions.open(session);
      const inWindow: Subject = (terms, work) =>
        new Promise<Reply<Step>>((finish) => {
          opened(talk).waiting = { attempt: (draft) => onDraft(file, draft, terms, work), finish };
          emit('plannerNeedsDraft', { talk });
        }).then(unwrap);

      let frame: NodeJS.Timeout | undefined;
      const changed = (state: Talk): void => {
        frame ??= setTimeout(() => ((frame = undefined), emit('plannerChanged', { talk, state })), FRAME_MS);
      };
      const subject = leavingFor === undefined ? inWindow : branchLeft(file, leavingFor);
      if (!talks.has(talk)) talks.set(talk, { planner: new Planner(workspace, subject, changed) });
    },
    plannerSend: ({ talk, choice, text, about }) => opened(talk).planner.send(choice, text, about),
    plannerRetry: ({ talk, choice }) => opened(talk).planner.retry(choice),
    plannerAnswer: ({ talk, question, answer }) => opened(talk).planner.answer(question, answer),
    plannerStop: ({ talk }) => talks.get(talk)?.planner.stop(),
    plannerClose: ({ talk }) => {
      talks.get(talk)?.planner.stop();
      talks.delete(talk);
    },

    plannerTry: ({ talk, draft }) => {
      const waiting = talks.get(talk)?.waiting;
      if (!waiting) return undefined;
      try {
        waiting.outcome = { ok: true, value: waiting.attempt(draft) };
        return waiting.outcome.value.draft;
      } catch (error) {
        waiting.outcome = failed(error);
        return undefined;
      }
    },
    plannerConfirm: ({ talk }) => {
      const open = talks.get(talk);
      if (!open?.waiting?.outcome) return;
      open.waiting.finish(open.waiting.outcome);
      open.waiting = undefined;
    },
  };
}
