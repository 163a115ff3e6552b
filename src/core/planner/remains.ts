import type { ChangeOf } from '../change/change.ts';
import { itemsIn, locateRanges } from '../change/ranges.ts';
import { validateTrims } from '../change/trims.ts';
import { analysisOf } from '../context/analysis.ts';
import type { Context, ContextItem } from '../context/context.ts';
import { validateDeletion } from '../deletion/validate.ts';
import type { Message } from '../session/entry.ts';

type Plan = Pick<ChangeOf<'commit'>, 'ranges' | 'deletions' | 'trims' | 'mode'>;

/** What is left of an item's own message, if anything. */
export type Remains = (item: ContextItem) => Message | undefined;

/** Refuses the trims and deletions that a commit would. */
export function remainsOf(context: Context, { ranges, deletions, trims = [], mode }: Plan): Remains {
  const analysis = analysisOf(context);
  const summarised = new Set(
    locateRanges(analysis, ranges).flatMap((span) => itemsIn(analysis.atoms, span).map(({ id }) => id)),
  );
  const trimmed = validateTrims(
    context,
    trims.filter(({ entryId }) => !summarised.has(entryId)),
  );
  const replacements =
    deletions.length + trimmed.size > 0
      ? validateDeletion(context, deletions, mode, summarised, trimmed).replacements
      : undefined;
  return ({ id, entry, message }) => {
    const replacement = replacements?.get(entry);
    if (summarised.has(id) || replacement === null) return undefined;
    return replacement ? { ...message, ...replacement } : message;
  };
}
