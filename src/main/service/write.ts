import type { Handlers } from '../../core/contract/define.ts';
import type { writeCalls } from '../../core/contract/write.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { copySession } from '../write/copy.ts';
import { reviewChange } from '../write/review.ts';
import { writeChange } from '../write/write.ts';

export function writeHandlers(workspace: Workspace): Handlers<typeof writeCalls> {
  const { sessions, handles, drafts } = workspace;
  return {
    review: async ({ view, change }) => reviewChange(workspace, await sessions.reopen(view), change),
    write: async ({ view, ...request }) =>
      workspace.presence.track(view.session, request.change.kind, async (wait) =>
        writeChange(workspace, await sessions.reopen(view), { ...request, epoch: view.epoch }, wait),
      ),
    copySession: async ({ view, how, entryId }) => {
      const file = await sessions.reopen(view);
      const path = copySession(file, how, entryId);
      if (how === 'upgrade') drafts.move(file.path, path);
      return { session: handles.grant(path) };
    },
  };
}
