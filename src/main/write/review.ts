import type { Change } from '../../core/change/change.ts';
import { planChange } from '../../core/change/plan.ts';
import { effectOf } from '../../core/change/review.ts';
import { contextAt, type Context } from '../../core/context/context.ts';
import { modelView } from '../../core/context/model-view.ts';
import type { Review } from '../../core/contract/write.ts';
import { extend, type Session } from '../../core/session/session.ts';
import { tipOf } from '../../core/session/tree.ts';
import { supportFor } from './support.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { SessionFile } from '../sessions/session-file.ts';
import { writerFor, tipIdOf } from './write.ts';

const resumed = (session: Session): Context => contextAt(session, tipOf(session.skeleton));

/** What a change would do, from the same lines that a write would append. */
export async function reviewChange(workspace: Workspace, file: SessionFile, change: Change): Promise<Review> {
  const review = file.use((session) => {
    const planned = planChange(session, change, writerFor(file.path, session));
    const { entries, contexts, addedBlockIds: blocks = [], notes = [] } = planned;
    const { before, after } = contexts ?? { before: resumed(session), after: resumed(extend(session, entries)) };
    return { ...effectOf(before, after), tip: tipIdOf(session), after: modelView(after).rows, blocks, notes };
  });
  return { ...review, support: await supportFor(workspace, file, change) };
}
