import { phrase, type Phrase } from '../phrase.ts';
import { blocksOf } from '../session/message.ts';
import { blocksLeavingWith, isThinking, obstacleToThinking } from '../session/providers.ts';
import type { Deletable } from './deletable.ts';

/** What a set of targets takes out of a context, their partners included. */
export class Cut {
  readonly entries = new Set<Deletable>();
  /** Positions in a message's present content. */
  readonly blocks = new Map<Deletable, Set<number>>();

  /** Takes a whole message, or one of its blocks, and whatever must go with it. Gives the messages that it touched. */
  take(target: Deletable, targetPosition?: number): Deletable[] {
    const touched: Deletable[] = [];
    const pending: { row: Deletable; position?: number }[] = [{ row: target, position: targetPosition }];
    for (const { row, position } of pending) {
      if (this.entries.has(row) || (position !== undefined && this.blocks.get(row)?.has(position))) continue;
      touched.push(row);
      const { message } = row.item;
      const asked = position === undefined ? undefined : (this.blocks.get(row) ?? new Set<number>()).add(position);
      const leaving = asked && !row.goesWhole ? blocksLeavingWith(message, asked) : undefined;
      if (leaving && leaving.size < blocksOf(message).length) {
        this.blocks.set(row, leaving);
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

/** Why a message cannot go, whatever else goes. */
export function obstacleTo(row: Deletable, lastTurn: number): Phrase | undefined {
  return (
    row.protection ??
    (row.goesWhole && row.turn === lastTurn ? phrase('the last turn keeps all its thinking') : undefined)
  );
}

/** Why a block cannot go by itself. */
export function obstacleToBlock({ item: { message }, goesWhole }: Deletable, position: number): Phrase | undefined {
  if (goesWhole) return phrase('a reply with thinking is deleted whole or not at all');
  return isThinking(blocksOf(message)[position]) ? obstacleToThinking(message) : undefined;
}
