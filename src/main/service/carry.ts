import type { Shortening } from '../../core/carry/continuation.ts';
import type { carryCalls } from '../../core/contract/carry.ts';
import type { Handlers } from '../../core/contract/define.ts';
import { asText } from '../../core/session/entry.ts';
import { continuationAt, startSession, writeContinuation } from '../carry/new-session.ts';
import { sentSecrets } from '../carry/sent-secrets.ts';
import { Tray } from '../carry/tray.ts';
import type { Marks } from '../library/marks.ts';
import { readKeepRules } from '../system/keep-rules.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { chooseFolder } from './folders.ts';
import type { Desktop } from './host.ts';

type CarryHandlers = Handlers<typeof carryCalls>;
type Continuing = Parameters<CarryHandlers['continueSession']>[0];

function shorteningOf({ plan, share, secrets }: Continuing): Shortening {
  if (share === undefined) return { plan, secrets };
  return { secrets, suggest: { keep: readKeepRules(), size: (suggester) => suggester.sizeAt(share) } };
}

export function carryHandlers(workspace: Workspace, marks: Marks, desktop?: Desktop): CarryHandlers {
  const { sessions, handles } = workspace;
  const tray = new Tray(workspace);
  return {
    tray: () => tray.items,
    readTray: () => tray.read(),
    addToTray: async ({ view, stretches }) => {
      const file = await sessions.reopen(view);
      const added = tray.add(file, stretches);
      marks.see(file.path, file.sessionId);
      marks.follow();
      return added;
    },
    removeFromTray: ({ keys }) => tray.remove(keys),
    moveInTray: ({ key, by }) => tray.move(key, by),

    startSession: async ({ text, name, beside, typed }) => {
      const cwd = beside
        ? (await sessions.open(beside)).use(({ header }) => asText(header.cwd))
        : await chooseFolder(desktop, typed);
      return cwd === undefined ? undefined : { session: handles.grantFile(startSession(cwd, name, text)) };
    },

    previewContinuation: async (asked) => {
      const file = await sessions.reopen(asked.view);
      const { before, after, notes } = await continuationAt(workspace, file, asked.leafId, shorteningOf(asked));
      return { before, after, notes };
    },
    continueSession: async (asked) => {
      const file = await sessions.reopen(asked.view);
      const continuation = await continuationAt(workspace, file, asked.leafId, shorteningOf(asked));
      return { session: handles.grant(writeContinuation(file, continuation)) };
    },

    sentSecrets: async ({ view, leafId }, gone) => sentSecrets(await sessions.reopen(view), leafId, gone),
  };
}
