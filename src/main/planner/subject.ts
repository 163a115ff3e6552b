import { branchPoint } from '../../core/change/tree-changes.ts';
import { contextAt, type Context } from '../../core/context/context.ts';
import type { Draft } from '../../core/draft/draft.ts';
import { blankDraft } from '../../core/draft/sync.ts';
import { refuse } from '../../core/phrase.ts';
import { DraftedContext, type ToolOutcome, type ToolOptions } from '../../core/planner/drafted-context.ts';
import { requireEntry, type Session } from '../../core/session/session.ts';
import { pathTo, tipOf } from '../../core/session/tree.ts';
import type { SessionFile } from '../sessions/session-file.ts';
import type { Drafts } from '../workspace/drafts.ts';
import type { Workspace } from '../workspace/workspace.ts';

/** What a talk is about. It lends the context that a tool call works on, and keeps the draft that comes of it. */
export type Subject = (options: ToolOptions, work: (drafted: DraftedContext) => ToolOutcome) => Promise<ToolOutcome>;

export function refuseEndedTalk(): never {
  refuse('That talk has ended. Start a new one.');
}

/** Gives the same context while a file stays as it is, so that the calls of a reply share what is worked out from it. */
function contextKeeper(): (session: Session, leafId: string) => Context {
  let kept: { key: string; context: Context } | undefined;
  return (session, leafId) => {
    const key = `${leafId} ${session.skeleton.count} ${session.agent}`;
    if (kept?.key !== key) kept = { key, context: contextAt(session, requireEntry(session, leafId)) };
    kept.context.session = session;
    return kept.context;
  };
}

/** A stored draft, as it is at each call. */
export function storedDraft(
  { sessions, handles }: Workspace,
  drafts: Drafts,
  id: string,
  edited: (before: Draft, after: Draft) => void,
): Subject {
  const contextOf = contextKeeper();
  return async (options, work) => {
    const file = await sessions.open(handles.grant((drafts.find(id) ?? refuseEndedTalk()).path));
    const { draft } = drafts.find(id) ?? refuseEndedTalk();
    const outcome = file.use((session) => work(new DraftedContext(contextOf(session, draft.anchor), draft, options)));
    if (outcome.draft) {
      drafts.save(file, { base: draft, draft: outcome.draft });
      edited(draft, outcome.draft);
    }
    return outcome;
  };
}

/** The part of Pi's present context that a resume at `targetId` leaves behind. */
export function branchLeft(file: SessionFile, targetId: string): Subject {
  const tipId = file.use(({ skeleton }) => skeleton.ids.of(tipOf(skeleton)));
  const contextOf = contextKeeper();
  return async (options, work) => {
    await file.refresh();
    const outcome = file.use((session) => {
      const staying = new Set(pathTo(session.skeleton, branchPoint(session, requireEntry(session, targetId)).parent));
      const context = contextOf(session, tipId);
      const left = context.items.filter(({ entry }) => !staying.has(entry));
      return work(new DraftedContext(context, blankDraft('', tipId), options, left));
    });
    return outcome.draft || outcome.question ? refuse('There is no draft here, and nobody to ask.') : outcome;
  };
}
