import type { Handlers } from '../../core/contract/define.ts';
import type { draftCalls } from '../../core/contract/drafts.ts';
import type { Marks } from '../library/marks.ts';
import type { Talks } from '../planner/talks.ts';
import type { Workspace } from '../workspace/workspace.ts';

export function draftHandlers(workspace: Workspace, marks: Marks, talks: Talks): Handlers<typeof draftCalls> {
  const { sessions, handles, drafts } = workspace;
  return {
    drafts: async ({ session }) => {
      const { path, sessionId } = await sessions.open(session);
      marks.see(path, sessionId);
      marks.follow();
      return drafts.of(path);
    },
    // It does not read the session, so that an edit is stored at once, and even after the file has gone.
    saveDraft: ({ session, ...edit }) => {
      const file = sessions.peek(session) ?? { path: handles.pathOf(session), sessionId: '', positionOf: () => -1 };
      const merged = drafts.save(file, edit);
      if (!edit.base) marks.follow();
      return merged;
    },
    discardDraft: ({ id, by }) => {
      talks.close(id);
      drafts.discard(id, by);
    },
  };
}
