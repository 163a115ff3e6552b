import type { Handlers } from '../../core/contract/define.ts';
import type { draftCalls } from '../../core/contract/drafts.ts';
import { withoutBulk } from '../../core/draft/bulk.ts';
import { isEqual } from '../../core/draft/merge.ts';
import type { Marks } from '../library/marks.ts';
import type { Talks } from '../planner/talks.ts';
import type { DraftFile } from '../workspace/drafts.ts';
import type { Workspace } from '../workspace/workspace.ts';

export function draftHandlers(workspace: Workspace, marks: Marks, talks: Talks): Handlers<typeof draftCalls> {
  const { sessions, handles, drafts } = workspace;
  const fileOf = (session: string): DraftFile =>
    sessions.peek(session) ?? { path: handles.pathOf(session), sessionId: '', positionOf: () => -1 };
  return {
    // None of these reads the session, so an edit is stored at once, and even after the file has gone.
    drafts: ({ session }) => {
      const file = sessions.peek(session);
      if (file?.sessionId) marks.see(file.path, file.sessionId);
      marks.follow();
      return drafts.of(handles.pathOf(session));
    },
    saveDraft: ({ session, ...edit }) => {
      const merged = drafts.save(fileOf(session), edit);
      if (!edit.base) marks.follow();
      return merged;
    },
    rewordDraft: ({ session, ...edit }) => {
      if (!drafts.has(edit.draft.id)) return undefined;
      const merged = drafts.save(fileOf(session), edit);
      return merged && !isEqual(withoutBulk(merged), edit.draft) ? { merged } : {};
    },
    discardDraft: ({ id, by }) => {
      talks.close(id);
      drafts.discard(id, by);
    },
  };
}
