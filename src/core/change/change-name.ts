import { undoneBy } from '../context/ownership.ts';
import { phrase, type Phrase } from '../phrase.ts';
import type { Batch, Skeleton } from '../session/skeleton.ts';

/** What the user would call a batch, to stand inside a sentence. */
export function changeName(skeleton: Skeleton, batch: Batch): Phrase {
  const { change, subject = '' } = batch;
  switch (change) {
    case 'commit':
      if (batch.inPi) return phrase('the compaction in Pi');
      return subject ? phrase('the commit “{subject}”', { subject }) : phrase('the commit of trims or deletions');
    case 'undo': {
      const undone = undoneBy(skeleton, batch);
      const isNamed = undone && undone.change !== 'undo';
      return isNamed ? phrase('the undo of {change}', { change: changeName(skeleton, undone) }) : phrase('the undo');
    }
    case 'restore':
      return phrase('the restore of {subject}', { subject });
    case 'reword':
      return phrase('the new wording of {subject}', { subject });
    case 'merge':
      return phrase('the merge of {subject}', { subject });
    case 'mend':
      return phrase('the mending of {subject}', { subject });
    case 'graft':
      return phrase('the graft of “{subject}”', { subject });
    case 'mask':
      return phrase('the masking of secrets');
    case 'undelete':
      return phrase('the restore of deleted messages');
    case 'abort':
      return phrase('the end of the terminal’s draft');
    case 'send':
      return phrase('the draft sent to Pi');
    case 'resume':
      return phrase('the move of the resume point');
    case 'repair':
      return phrase('the repair');
    case 'label':
      return phrase('the label');
    case 'rename':
      return phrase('the new name');
    default:
      return phrase('a change');
  }
}
