/** What another program has masked in a message may stand where its edits do not reach: in a summary, a name or a label. */
import { batchOf } from '../context/ownership.ts';
import { withContent } from '../context/overrides.ts';
import { MASK, type Secret } from '../session/masker.ts';
import { textOf } from '../session/message.ts';
import type { Session } from '../session/session.ts';
import { notesOf } from '../session/skeleton.ts';
import { storedMessages } from '../session/stored-messages.ts';

/** A shorter word is too likely to stand elsewhere for its own sake. */
const LEAST_CHARS = 8;

const wordsOf = (line: string): string[] => line.split(/[\s"'`=,;]+|[.:](?!\S)/).filter(Boolean);

/** The word of a line that was swapped for something else, if the rest is the same. */
function swappedIn(line: string, edited: string): string | undefined {
  const kept = new Set(wordsOf(edited));
  const words = wordsOf(line);
  const gone = words.filter((word) => !kept.has(word));
  const isSwap = gone.length === 1 && words.length > 1 && kept.size >= new Set(words).size;
  return isSwap && gone[0].length >= LEAST_CHARS ? gone[0] : undefined;
}

export function earlierMaskingsIn(session: Session): Secret[] {
  return notesOf(session.skeleton, 'edit').flatMap(([at, { targetId, omits }]) => {
    const target = omits || batchOf(session, at) ? -1 : session.find(targetId);
    if (target < 0) return [];
    const [edit, [message]] = [session.read(at), storedMessages(session.read(target))];
    if (edit.type !== 'context_edit' || !edit.replacement || !message) return [];
    const [before, after] = [message, withContent(message, edit.replacement)].map((one) => textOf(one).split('\n'));
    if (before.length !== after.length) return [];
    return before.flatMap((line, place) => {
      const text = line !== after[place] && swappedIn(line, after[place]);
      return text ? { kind: 'token', text, masked: MASK } : [];
    });
  });
}
