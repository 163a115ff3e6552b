import { phrase, type Phrase } from '../phrase.ts';
import { blocksOf } from '../session/message.ts';
import type { Row } from './transcript.ts';

/** What a set of targets takes out of a context, their partners included. */
export class Cut {
  readonly entries = new Set<Row>();
  /** Positions in a row's present content. */
  readonly blocks = new Map<Row, Set<number>>();

  /** Takes a whole message, or one of its blocks, and whatever must go with it. Gives the rows that it touched. */
  take(target: Row, targetPosition?: number): Row[] {
    const touched: Row[] = [];
    const pending: { row: Row; position?: number }[] = [{ row: target, position: targetPosition }];
    for (const { row, position } of pending) {
      if (this.entries.has(row) || (position !== undefined && this.blocks.get(row)?.has(position))) continue;
      touched.push(row);
      const blocks = position === undefined ? undefined : (this.blocks.get(row) ?? new Set<number>()).add(position);
      if (blocks && !row.thinking && blocks.size < blocksOf(row.item.message).length) {
        this.blocks.set(row, blocks);
        const result = row.results.get(position as number);
        if (result) pending.push({ row: result });
      } else {
        this.blocks.delete(row);
        this.entries.add(row);
        for (const result of row.results.values()) pending.push({ row: result });
        if (row.call) pending.push(row.call);
      }
    }
    return touched;
  }
}

/** Why a row cannot go, whatever else goes. Providers refuse a last turn whose thinking has changed. */
export function obstacleTo(row: Row, lastTurn: number): Phrase | undefined {
  return (
    row.protection ??
    (row.thinking && row.turn === lastTurn ? phrase('the last turn keeps all its thinking') : undefined)
  );
}
