import type { appCalls } from '../../core/contract/app.ts';
import type { Handlers } from '../../core/contract/define.ts';
import type { Contract } from '../../core/contract/index.ts';
import type { libraryCalls } from '../../core/contract/library.ts';
import type { Marks } from '../library/marks.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { carryHandlers } from './carry.ts';
import { companionHandlers } from './companion.ts';
import { compressHandlers } from './compress.ts';
import { doctorHandlers } from './doctor.ts';
import { draftHandlers } from './drafts.ts';
import { exportHandlers } from './export.ts';
import type { Desktop } from './host.ts';
import { plannerHandlers, sharedTalks } from './planner.ts';
import { sessionHandlers } from './session.ts';
import { storyHandlers } from './story.ts';
import { transcriptHandlers } from './transcript.ts';
import { treeHandlers } from './tree.ts';
import { writeHandlers } from './write.ts';

type LaterHandlers = Omit<Handlers<Contract>, keyof typeof appCalls | keyof typeof libraryCalls>;

/** The handlers that a starting window's list of sessions does not wait for. */
export function laterHandlers(workspace: Workspace, marks: Marks, desktop?: Desktop): LaterHandlers {
  const talks = sharedTalks(workspace);
  return {
    ...sessionHandlers(workspace, desktop),
    ...storyHandlers(workspace),
    ...transcriptHandlers(workspace),
    ...treeHandlers(workspace, desktop),
    showMenus: ({ menus }) => desktop?.showMenus(menus),
    ...exportHandlers(workspace, desktop),
    ...writeHandlers(workspace),
    ...carryHandlers(workspace, marks, desktop),
    ...compressHandlers(workspace),
    ...doctorHandlers(workspace),
    ...companionHandlers(workspace),
    ...plannerHandlers(workspace, talks),
    ...draftHandlers(workspace, marks, talks),
  };
}
