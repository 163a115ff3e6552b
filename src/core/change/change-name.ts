import { undoneBy } from '../context/ownership.ts';
import { phrase, type Phrase } from '../phrase.ts';
import type { Batch, Skeleton } from '../session/skeleton.ts';

/** What the user would call a batch, to stand inside a sentence. */
export function changeName(skeleton: Skeleton, batch: Batch): Phrase {
  const { change, subject = '' } = batch;
  if (change === 'commit') {
    if (batch.inPi) return phrase('the compaction in Pi');
    return subject ? phrase('the commit “{subject}”', { subject }) : phrase('the commit of trims or deletions');
  }
  const undone = change === 'undo' && undoneBy(skeleton, batch);
  if (undone && undone.change !== 'undo')
    return phrase('the undo of {change}', { change: changeName(skeleton, undone) });
  const names: Record<string, Phrase> = {
    undo: phrase('the undo'),
    restore: phrase('the restore of {subject}', { subject }),
    reword: phrase('the new wording of {subject}', { subject }),
    merge: phrase('the merge of {subject}', { subject }),
    mend: phrase('the mending of {subject}', { subject }),
    graft: phrase('the graft of “{subject}”', { subject }),
    mask: phrase('the masking of secrets'),
    undelete: phrase('the restore of deleted messages'),
    abort: phrase('the end of the terminal’s draft'),
    send: phrase('the draft sent to Pi'),
    resume: phrase('the move of the resume point'),
    repair: phrase('the repair'),
    label: phrase('the label'),
    rename: phrase('the new name'),
  };
  return Object.hasOwn(names, change) ? names[change] : phrase('a change');
}
