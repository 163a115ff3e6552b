import type { Handlers } from '../../core/contract/define.ts';
import type { writeCalls } from '../../core/contract/write.ts';
import { Drafts } from '../store/drafts.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { copySession } from '../write/copy.ts';
import { reviewChange } from '../write/review.ts';
import { writeChange } from '../write/write.ts';

export function writeHandlers(workspace: Workspace): Handlers<typeof writeCalls> {
  const { sessions, handles, store, emit } = workspace;
  const drafts = new Drafts(store);
  /** The id of each session whose drafts were asked for. With it a draft is saved even after its file has gone. */
  const sessionIds = new Map<string, string>();

  return {
    review: async ({ view, change }) => reviewChange(workspace, await sessions.reopen(view), change),
    write: async ({ view, ...request }) =>
      workspace.presence.track(view.session, request.change.kind, async (wait) =>
        writeChange(workspace, await sessions.reopen(view), { ...request, epoch: view.epoch }, wait),
      ),
    copySession: async ({ view, how, entryId }) => {
      const file = await sessions.reopen(view);
      const { path, editorText } = copySession(file, how, entryId);
      if (how === 'upgrade') drafts.move(file.path, path);
      return { session: handles.grant(path), editorText };
    },

    drafts: async ({ session }) => {
      const file = await sessions.open(session);
      const id = file.use(({ header }) => header.id);
      sessionIds.set(session, id);
      return drafts.of(file.path, id);
    },
    saveDraft: ({ session, draft }) => {
      const isNew = drafts.save(handles.pathOf(session), sessionIds.get(session) ?? '', draft);
      if (isNew) emit('draftsChanged', { session });
    },
    discardDraft: ({ session, id }) => {
      drafts.discard(handles.pathOf(session), id);
      emit('draftsChanged', { session });
    },
  };
}
