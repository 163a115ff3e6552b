import type { Context } from '../context/context.ts';
import { analysisOf } from '../context/analysis.ts';
import { groupBy } from '../group.ts';
import { LIMITS } from '../limits.ts';
import { phrase, refuse, type Phrase } from '../phrase.ts';
import type { DeletionMode, DeletionTarget } from '../session/entry.ts';
import { blocksOf } from '../session/message.ts';
import { Cut, obstacleTo, obstacleToBlock } from './cut.ts';
import { storedIndexes, deletablesOf, type Deletable } from './deletable.ts';
import { keyOfTarget } from './target.ts';

/** A message, or one block of it by its present position. */
export interface Pick {
  row: Deletable;
  position?: number;
}

/** Says what can be picked in a context, and names picks as targets that the validator will accept. */
export class Picker {
  readonly rows: Deletable[];
  readonly lastTurn: number;
  readonly #context: Context;
  readonly #thinkers: Map<number, Deletable[]>;

  constructor(context: Context, mode: DeletionMode) {
    this.#context = context;
    this.rows = deletablesOf(context, mode);
    this.lastTurn = this.rows.at(-1)?.turn ?? 0;
    const thinkers = this.rows.filter(({ goesWhole }) => goesWhole);
    this.#thinkers = groupBy(thinkers, ({ turn }) => turn);
    for (const row of this.rows) {
      // A message is weighed again for each block that it loses.
      if (blocksOf(row.item.message).length > LIMITS.blocks) {
        refuse('Entry {id} has more than {limit} parts, too many to choose among.', {
          id: row.item.id,
          limit: LIMITS.blocks,
        });
      }
    }
  }

  sizeOf(row: Deletable): number {
    return analysisOf(this.#context).tokensOf(row.item);
  }

  /** The other replies with thinking that must go if `pick` does. */
  companionsOf({ row, position }: Pick): Deletable[] {
    const thinker = new Cut().take(row, position).find((touched) => touched.goesWhole);
    return thinker ? (this.#thinkers.get(thinker.turn) ?? []).filter((other) => other !== thinker) : [];
  }

  obstacleTo(picks: Pick[]): Phrase | undefined {
    const trial = new Cut();
    for (const { row, position } of picks) {
      if (position !== undefined && !storedIndexes(this.#context, row.item))
        return phrase('another program has rewritten it');
      const own = position === undefined || row.goesWhole ? undefined : obstacleToBlock(row, position);
      if (own) return own;
      for (const touched of trial.take(row, position)) {
        const reason = obstacleTo(touched, this.lastTurn);
        if (reason) return touched === row ? reason : phrase('its partner is protected, as {reason}', { reason });
      }
    }
    return undefined;
  }

  targetOf({ row: { item }, position }: Pick): DeletionTarget {
    const blockIndex = position === undefined ? undefined : storedIndexes(this.#context, item)?.[position];
    return blockIndex === undefined
      ? { kind: 'entry', entryId: item.id }
      : { kind: 'content_block', entryId: item.id, blockIndex };
  }

  /** The targets that name `picks`, none of them twice. Blocks of a message that goes whole become one target. */
  targetsFor(picks: Pick[]): DeletionTarget[] {
    const cut = new Cut();
    const needed = picks.filter(({ row, position }) => cut.take(row, position).length > 0);
    const targets = needed.map((pick) => this.targetOf(cut.entries.has(pick.row) ? { row: pick.row } : pick));
    return [...new Map(targets.map((target) => [keyOfTarget(target), target])).values()];
  }
}
