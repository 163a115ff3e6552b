import { contextAt } from '../../core/context/context.ts';
import type { Handlers } from '../../core/contract/define.ts';
import type { EntryText, transcriptCalls } from '../../core/contract/transcript.ts';
import { reasonOf } from '../../core/phrase.ts';
import type { Session } from '../../core/session/session.ts';
import { clippedJson } from '../../core/transcript/clip.ts';
import { omissionsAt } from '../../core/transcript/omissions.ts';
import { sharesOf } from '../../core/transcript/shares.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { bookmarkHandlers } from './bookmark.ts';

/** A line longer than this is not even parsed until the user asks for it. */
const UNASKED_BYTES = 24 << 20;

function entryText(session: Session, entry: number, whole: boolean): EntryText {
  if (!whole && session.skeleton.length[entry] > UNASKED_BYTES) return {};
  try {
    return { json: (whole ? JSON.stringify : clippedJson)(session.read(entry)) };
  } catch (error) {
    return { failure: reasonOf(error) };
  }
}

export function transcriptHandlers(workspace: Workspace): Handlers<typeof transcriptCalls> {
  const { sessions } = workspace;
  return {
    ...bookmarkHandlers(workspace),
    shares: ({ view, leaf }) => sessions.read(view, (session) => sharesOf(contextAt(session, leaf))),
    bodies: ({ view, entries, whole }) =>
      sessions.read(view, (session) => entries.map((entry) => entryText(session, entry, whole))),
    omissions: ({ view, leaf }) => sessions.read(view, (session) => omissionsAt(session, leaf)),
  };
}
