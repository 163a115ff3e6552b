import type { Context } from '../context/context.ts';
import { targetsOf } from '../context/overrides.ts';
import { restorationOf } from '../deletion/restoration.ts';
import { refuse } from '../phrase.ts';
import { requireEntry } from '../session/session.ts';
import { Kind, noteOf } from '../session/skeleton.ts';
import { restore } from './block-changes.ts';
import { uncover, type Contents } from './carry.ts';
import type { Occasion, Outcome } from './outcome.ts';
import { MARKER } from './tree-changes.ts';

function undeletions(context: Context, entryIds: string[]): Contents {
  if (context.session.agent === 'atomic') {
    refuse('Atomic cannot take a deletion back. Resume from before it instead, or use the backup beside the file.');
  }
  const contents: Contents = new Map();
  uncover(context, restorationOf(context, entryIds), contents);
  return contents;
}

export function undelete(context: Context, entryIds: string[]): Outcome {
  const contents = undeletions(context, entryIds);
  if (contents.size === 0) refuse('None of that is deleted on the branch that Pi resumes.');
  return { parent: context.leaf, contents, records: [MARKER], label: `deletion undone · ${contents.size} restored` };
}

/** Restores what a commit compressed and deleted. Later commits and later work stay. */
export function undo(context: Context, entryId: string, occasion: Occasion): Outcome {
  const { session, path, state } = context;
  const { skeleton } = session;
  const entry = requireEntry(session, entryId);
  if (!path.includes(entry)) refuse('That commit is not on the branch that Pi resumes.');
  const batch = skeleton.batches.find(({ first, last }) => first <= entry && entry <= last);
  const records = path.filter((at) => (batch ? batch.first <= at && at <= batch.last : at === entry));

  const deleted = [...records].flatMap((at) =>
    skeleton.kind[at] === Kind.deletion ? targetsOf(session.read(at)) : [],
  );
  const undeleted =
    deleted.length > 0
      ? undeletions(
          context,
          deleted.map((target) => target.entryId),
        )
      : new Map();
  const added = [...records].flatMap((at) => noteOf(skeleton, at, 'state')?.addedBlockIds ?? []);
  // An id is used again once its block is gone, so a later commit's block may have one of these.
  const later = path.subarray(path.indexOf(records.at(-1) as number) + 1);
  const reused = new Set([...later].flatMap((at) => noteOf(skeleton, at, 'state')?.addedBlockIds ?? []));
  const blockIds = added.filter((id) => !reused.has(id) && state?.blocks.some((block) => block.id === id));

  if (blockIds.length === 0 && undeleted.size === 0) refuse('Nothing of that commit is still in force.');
  const restored: Outcome =
    blockIds.length > 0
      ? restore(context, blockIds, occasion)
      : { parent: context.leaf, records: [MARKER], label: 'deletion undone' };
  return { ...restored, contents: new Map([...(restored.contents ?? []), ...undeleted]) };
}
