import type { Handlers } from '../../core/contract/define.ts';
import type { plannerCalls } from '../../core/contract/planner.ts';
import type { Talk } from '../../core/planner/talk.ts';
import { listModels } from '../planner/pi-process.ts';
import { Talks } from '../planner/talks.ts';
import type { Workspace } from '../workspace/workspace.ts';

/** Streamed words reach the window no more often. */
const FRAME_MS = 50;

/** Talks that every page hears of. */
export function sharedTalks(workspace: Workspace): Talks {
  const untold = new Map<string, Talk>();
  let frame: NodeJS.Timeout | undefined;
  function tell(): void {
    for (const [talk, state] of untold)
      workspace.emit('plannerChanged', { talk, state, isDraft: Boolean(workspace.drafts.find(talk)) });
    untold.clear();
  }
  const talks = new Talks(workspace, workspace.drafts, {
    changed: (id, talk) => {
      if (untold.size === 0) frame = setTimeout(tell, FRAME_MS);
      untold.set(id, talk);
    },
    edited: (before, after) => workspace.emit('plannerEdited', { before, after }),
  });
  workspace.onClose(() => clearTimeout(frame));
  return talks;
}

export function plannerHandlers(workspace: Workspace, talks: Talks): Handlers<typeof plannerCalls> {
  const { sessions, handles, drafts } = workspace;
  return {
    plannerModels: ({ extensions }) => listModels(workspace, extensions),
    plannerTalks: () =>
      [...talks.planners].flatMap(([talk, planner]) => {
        const stored = drafts.find(talk);
        return stored
          ? { talk, state: planner.talk, session: handles.grant(stored.path), anchor: stored.draft.anchor }
          : [];
      }),
    plannerSend: async ({ talk, choice, text, leaving }, gone) => {
      if (!leaving) return talks.aboutDraft(talk).send(choice, text);
      gone.addEventListener('abort', () => talks.close(talk));
      const file = await sessions.open(leaving.session);
      if (!gone.aborted) talks.aboutBranchLeft(talk, file, leaving.entryId).send(choice, text);
    },
    plannerRetry: ({ talk, choice }) => talks.get(talk).retry(choice),
    plannerAnswer: ({ talk, question, answer }) => talks.get(talk).answer(question, answer),
    plannerStop: ({ talk }) => talks.planners.get(talk)?.stop(),
    plannerClose: ({ talk }) => talks.close(talk),
  };
}
