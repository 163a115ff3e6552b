/** How a planned change gets into the session of the Pi that this runs in. */
import type { ExtensionAPI, ExtensionContext, SessionBoundaryDraft } from '@earendil-works/pi-coding-agent';
import { hasUntoldChange, sizeReplyFor } from '../core/change/size-reply.ts';
import type { Entry } from '../core/session/entry.ts';
import { isUnsent } from '../core/session/message.ts';
import { sessionOf } from '../core/session/session.ts';
import { branchOf, contextOf, editorOf } from './branch.ts';

/** A batch as `turn_end` and `agent_before_settle` take it. They take no label. */
export function draftsOf(entries: Entry[]): SessionBoundaryDraft[] {
  return entries.flatMap((entry): SessionBoundaryDraft | [] => {
    if (entry.type === 'custom') return { type: 'custom', customType: entry.customType, data: entry.data };
    if (entry.type !== 'context_edit') return [];
    return { type: 'context_edit', targetId: entry.targetId, replacement: entry.replacement as never };
  });
}

/** Outside a run Pi has no public way to take an edit. */
export function appendNow(pi: ExtensionAPI, ctx: ExtensionContext, entries: Entry[]): void {
  for (const draft of draftsOf(entries)) {
    if (draft.type === 'context_edit') editorOf(ctx)?.appendContextEdit(draft.targetId, draft.replacement);
    else if (draft.type === 'custom') pi.appendEntry(draft.customType, draft.data);
  }
}

/** The id that Pi gave the closing line of a batch, if it has written all of it. */
export function closingIdOf(ctx: ExtensionContext, batch: string): string | undefined {
  const { batches, ids } = sessionOf(branchOf(ctx)).skeleton;
  return ids.of(batches.findLast(({ id, complete }) => id === batch && complete)?.last ?? -1);
}

/** Leaves the size in the file if no reply has recorded it, for a Pi that resumes without this extension. */
export function tellSize(ctx: ExtensionContext): void {
  const branch = branchOf(ctx);
  if (!mayBeUntold(branch)) return;
  const context = contextOf(branch);
  const reply = hasUntoldChange(context) ? sizeReplyFor(context, new Date().toISOString()) : undefined;
  if (reply) editorOf(ctx)?.appendMessage(reply as never);
}

/** Spares the reading of a branch on which a finished reply follows the last edit. */
export function mayBeUntold(branch: Entry[]): boolean {
  const isFinished = (entry: Entry): boolean =>
    entry.type === 'message' &&
    entry.message.role === 'assistant' &&
    Boolean(entry.message.usage?.totalTokens) &&
    !isUnsent(entry.message);
  return branch.findLast((entry) => entry.type === 'context_edit' || isFinished(entry))?.type === 'context_edit';
}
