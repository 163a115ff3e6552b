import type { Context, ContextItem } from '../context/context.ts';
import { sumOf } from '../figures.ts';
import { phrase, Refusal, refuse, type Phrase } from '../phrase.ts';
import type {
  Content,
  DeletionMode,
  DeletionRecord,
  DeletionStats,
  DeletionTarget,
  Message,
  Replacement,
} from '../session/entry.ts';
import { blocksOf, roughTokens } from '../session/message.ts';
import { Cut, obstacleTo, obstacleToBlock } from './cut.ts';
import { bearsTask, messageWithout, storedIndexes, deletablesOf, type Deletable } from './deletable.ts';

export interface Deletion {
  /** Its targets are those asked for and those that must go with them, in context order. */
  record: DeletionRecord;
  replacements: Map<number, Replacement>;
}

function nameOf(target: DeletionTarget): Phrase {
  return target.kind === 'entry'
    ? phrase('entry {id}', { id: target.entryId })
    : phrase('block {index} of entry {id}', { id: target.entryId, index: target.blockIndex });
}

export class RefusedDeletion extends Refusal {
  readonly target: DeletionTarget;

  constructor(target: DeletionTarget, rule: Phrase) {
    super(phrase('Cannot delete {target}: {rule}.', { target: nameOf(target), rule }));
    this.target = target;
  }
}

function reject(target: DeletionTarget, rule: Phrase): never {
  throw new RefusedDeletion(target, rule);
}

interface Located {
  target: DeletionTarget;
  row: Deletable;
  position?: number;
}

/** The rules that concern the targets as they were asked for. */
function locate(context: Context, rows: Deletable[], targets: DeletionTarget[]): Located[] {
  const rowsById = new Map(rows.map((row) => [row.item.id, row]));
  const whole = new Set(targets.flatMap((target) => (target.kind === 'entry' ? target.entryId : [])));
  const asked = new Map<Deletable, Set<number | undefined>>();
  const indexes = new Map<Deletable, number[] | undefined>();

  return targets.map((target) => {
    const row = rowsById.get(target.entryId) ?? reject(target, phrase('it is unknown, or not in the context'));
    if (row.protection) reject(target, phrase('it is protected, as {reason}', { reason: row.protection }));
    let position: number | undefined;
    if (target.kind === 'content_block') {
      if (whole.has(target.entryId)) reject(target, phrase('its whole entry is deleted too'));
      if (!indexes.has(row)) indexes.set(row, storedIndexes(context, row.item));
      position = indexes.get(row)?.indexOf(target.blockIndex) ?? -1;
      if (position < 0) reject(target, phrase('that block is missing'));
      const obstacle = obstacleToBlock(row, position);
      if (obstacle) reject(target, obstacle);
    }
    const positions = asked.get(row) ?? new Set();
    if (positions.has(position)) reject(target, phrase('the target is repeated'));
    asked.set(row, positions.add(position));
    if (position !== undefined && positions.size === indexes.get(row)?.length) {
      reject(target, phrase('it is the last block of its message, so delete the entry instead'));
    }
    return { target, row, position };
  });
}

export function protectedIdsIn(rows: Deletable[]): string[] {
  return [...new Set(rows.flatMap((row) => (row.protection ? row.item.id : [])))];
}

export function statsOf(before: Message[], after: Message[]): DeletionStats {
  const [objectsBefore, objectsAfter] = [before, after].map((all) =>
    sumOf(all, (message) => 1 + blocksOf(message).length),
  );
  const [tokensBefore, tokensAfter] = [before, after].map((all) => sumOf(all, (message) => roughTokens(message)));
  const percentReduction = tokensBefore > 0 ? Math.round((1 - tokensAfter / tokensBefore) * 1000) / 10 : 0;
  return {
    objectsBefore,
    objectsAfter,
    objectsDeleted: objectsBefore - objectsAfter,
    tokensBefore,
    tokensAfter,
    percentReduction,
  };
}

/**
 * The one check of deletions. It refuses the whole request at its first fault, and has no side effect. `summarised`
 * holds the entries that ranges of the same plan replace, and `trimmed` what its trims make of others. The result
 * includes those trims.
 */
export function validateDeletion(
  context: Context,
  targets: DeletionTarget[],
  mode: DeletionMode,
  summarised = new Set<string>(),
  trimmed = new Map<ContextItem, Message>(),
): Deletion {
  if (targets.length + trimmed.size === 0) refuse('The deletion request is empty.');
  const rows = deletablesOf(context, mode);
  const lastTurn = rows.at(-1)?.turn ?? 0;
  const cut = new Cut();
  const thinkingTargets = new Map<number, DeletionTarget>();

  for (const { target, row: asked, position } of locate(context, rows, targets)) {
    for (const row of cut.take(asked, position)) {
      const { id } = row.item;
      const reason = summarised.has(id) ? phrase('a range of this plan already holds it') : obstacleTo(row, lastTurn);
      if (reason)
        reject(
          target,
          row === asked
            ? reason
            : phrase('its partner {id} would go with it, and is protected, as {reason}', { id, reason }),
        );
      if (row.goesWhole) thinkingTargets.set(row.turn, target);
    }
  }

  const kept = rows.filter((row) => !cut.entries.has(row));
  for (const { goesWhole, turn, item } of kept) {
    const target = goesWhole && !summarised.has(item.id) && thinkingTargets.get(turn);
    if (target)
      reject(
        target,
        phrase('a turn keeps all its replies with thinking or none, and {id} would stay', { id: item.id }),
      );
  }
  const statesTask = ({ item }: Deletable): boolean => bearsTask(item.message);
  if (rows.some(statesTask) && !kept.some(statesTask)) {
    const last = targets.findLast(({ entryId }) =>
      rows.some(({ item }) => item.id === entryId && bearsTask(item.message)),
    );
    reject(last ?? targets[0], phrase('no user, custom or branch-summary message would be left to state the task'));
  }

  const left = (row: Deletable): Message =>
    messageWithout(trimmed.get(row.item) ?? row.item.message, cut.blocks.get(row));
  const deletedTargets: DeletionTarget[] = [];
  const replacements = new Map<number, Replacement>();
  for (const row of rows) {
    const { id: entryId, entry } = row.item;
    const positions = cut.blocks.get(row);
    if (cut.entries.has(row)) {
      deletedTargets.push({ kind: 'entry', entryId });
      replacements.set(entry, null);
    } else if (positions) {
      const indexes =
        storedIndexes(context, row.item) ??
        reject({ kind: 'entry', entryId }, phrase('another program has rewritten it'));
      for (const position of [...positions].sort((a, b) => a - b)) {
        deletedTargets.push({ kind: 'content_block', entryId, blockIndex: indexes[position] });
      }
    }
    if (!cut.entries.has(row) && (positions || trimmed.has(row.item))) {
      replacements.set(entry, { content: (left(row) as { content: Content }).content });
    }
  }
  const stats = statsOf(
    rows.map((row) => row.item.message),
    kept.map(left),
  );
  return { record: { deletedTargets, protectedEntryIds: protectedIdsIn(rows), stats }, replacements };
}
