import { existsSync, realpathSync } from 'node:fs';
import type { Handlers } from '../../core/contract/define.ts';
import type { housekeepingCalls, Outcomes } from '../../core/contract/housekeeping.ts';
import { reasonOf, refuse } from '../../core/phrase.ts';
import type { Marks } from '../library/marks.ts';
import { handleOf } from '../sessions/handles.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { chooseFolder } from './folders.ts';
import type { Desktop } from './host.ts';

/** One refusal does not keep the other sessions from their turn. */
async function eachOf(sessions: string[], work: (session: string) => Promise<string>): Promise<Outcomes> {
  const outcomes: Outcomes = { done: [], refused: [] };
  for (const session of sessions) {
    try {
      outcomes.done.push(await work(session));
    } catch (error) {
      outcomes.refused.push({ session, reason: reasonOf(error) });
    }
  }
  return outcomes;
}

export function housekeepingHandlers(
  { sessions: files, handles, drafts }: Workspace,
  marks: Marks,
  lastActivityOf: (path: string) => Promise<number>,
  desktop?: Desktop,
): Handlers<typeof housekeepingCalls> {
  return {
    libraryMarks: () => ({ ...marks.all, drafts: [...drafts.files().keys()].map(handleOf) }),
    markSessions: ({ sessions, mark, on }) => {
      marks.set(mark, sessions, on);
      marks.follow();
    },
    trashSessions: ({ sessions }) => {
      if (!desktop) refuse('Only the desktop app can use the system’s trash. Archive the session instead.');
      return eachOf(sessions, async (session) => {
        const path = handles.pathOf(session);
        const { assertUnused } = await import('../library/housekeeping.ts');
        await assertUnused(path, await lastActivityOf(path));
        await desktop.trash(path).catch((error: unknown) => {
          refuse('{path} could not be moved to the trash, and is untouched. {cause}', { path, cause: reasonOf(error) });
        });
        return session;
      });
    },
    moveSessions: async ({ sessions, typed }) => {
      const folder = await chooseFolder(desktop, typed);
      if (!folder) return undefined;
      const { copyToProject } = await import('../library/housekeeping.ts');
      return eachOf(sessions, async (session) => {
        const file = await files.open(session);
        const copy = copyToProject(file, realpathSync.native(folder));
        drafts.move(file.path, copy);
        return handles.grant(copy);
      });
    },
    lostDrafts: () => {
      marks.follow();
      const missing = [...drafts.files().keys()].filter((path) => !existsSync(path));
      return missing.flatMap((path) => drafts.of(path).map((draft) => ({ path, draft })));
    },
  };
}
