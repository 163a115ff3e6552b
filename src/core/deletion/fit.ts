/** Turns any list of targets into one that the validator accepts. */
import type { Context } from '../context/context.ts';
import type { DeletionMode, DeletionTarget } from '../session/entry.ts';
import { blocksOf } from '../session/message.ts';
import { Cut } from './cut.ts';
import { storedIndexes, type Deletable } from './deletable.ts';
import { Picker, type Pick } from './picker.ts';
import { RefusedDeletion, validateDeletion } from './validate.ts';

export interface FittedDeletions {
  targets: DeletionTarget[];
  /** The same, and all that goes with them. */
  gone: DeletionTarget[];
}

/** Finds what targets name. One that names nothing in the context gives nothing. */
function pickFinder(context: Context, { rows }: Picker): (target: DeletionTarget) => Pick[] {
  const rowsById = new Map(rows.map((row) => [row.item.id, row]));
  return (target) => {
    const row = rowsById.get(target.entryId);
    if (!row) return [];
    if (target.kind === 'entry') return [{ row }];
    const position = storedIndexes(context, row.item)?.indexOf(target.blockIndex) ?? -1;
    return position < 0 ? [] : [{ row, position }];
  };
}

function cutOf(picks: Pick[]): Cut {
  const cut = new Cut();
  for (const { row, position } of picks) cut.take(row, position);
  return cut;
}

const touchedBy = ({ row, position }: Pick): Deletable[] => new Cut().take(row, position);

/** Atomic takes all of a turn's replies with thinking or none, so a turn that would keep one keeps them all. */
function inWholeTurns(picks: Pick[], rows: Deletable[]): Pick[] {
  const { entries } = cutOf(picks);
  const broken = new Set(rows.flatMap((row) => (row.goesWhole && !entries.has(row) ? row.turn : [])));
  return picks.filter((pick) => !touchedBy(pick).some((row) => row.goesWhole && broken.has(row.turn)));
}

/** As much of `wanted` as may be deleted together. `summarised` holds the entries that the plan's ranges replace. */
export function fitDeletions(
  context: Context,
  wanted: DeletionTarget[],
  mode: DeletionMode,
  summarised: Set<string>,
): FittedDeletions {
  if (wanted.length === 0) return { targets: [], gone: [] };
  const rules = new Picker(context, mode);
  let picks = wanted
    .flatMap(pickFinder(context, rules))
    .filter((pick) => !rules.obstacleTo([pick]) && !touchedBy(pick).some(({ item }) => summarised.has(item.id)));

  // The validator has the last word, on the few rules that only several targets together can break.
  for (;;) {
    picks = inWholeTurns(picks, rules.rows);
    const targets = rules.targetsFor(picks);
    if (targets.length === 0) return { targets, gone: [] };
    try {
      return { targets, gone: validateDeletion(context, targets, mode, summarised).record.deletedTargets };
    } catch (error) {
      if (!(error instanceof RefusedDeletion)) throw error;
      const blamed = picks.findLastIndex((pick) =>
        touchedBy(pick).some(({ item }) => item.id === error.target.entryId),
      );
      picks = picks.toSpliced(blamed, 1);
    }
  }
}

/** `targets`, less whatever would take one of `spared` along. Of a message, only the blocks that must stay do. */
export function sparing(
  context: Context,
  targets: DeletionTarget[],
  mode: DeletionMode,
  spared: DeletionTarget[],
): { targets: DeletionTarget[]; entryIds: string[] } {
  const picker = new Picker(context, mode);
  const find = pickFinder(context, picker);
  const staying = spared.flatMap(find);
  const takesSpared = (picks: Pick[]): boolean => {
    const { entries, blocks } = cutOf(picks);
    return staying.some(
      ({ row, position }) =>
        entries.has(row) || (position === undefined ? blocks.has(row) : blocks.get(row)?.has(position)),
    );
  };
  const near = new Set(staying.flatMap(({ row }) => touchedBy({ row: row.call?.row ?? row })));
  const taken: Pick[] = [];
  const rest = targets.flatMap((target) => {
    const [pick] = find(target);
    if (!pick || !near.has(pick.row)) return [target];
    const isSplit = pick.position === undefined && !pick.row.goesWhole && takesSpared([...taken, pick]);
    const parts = isSplit ? blocksOf(pick.row.item.message).map((_, position) => ({ ...pick, position })) : [pick];
    return parts.flatMap((part) => {
      if (takesSpared([...taken, part])) return [];
      taken.push(part);
      return [picker.targetOf(part)];
    });
  });
  return { targets: rest, entryIds: [...new Set(staying.flatMap(touchedBy).map(({ item }) => item.id))] };
}
