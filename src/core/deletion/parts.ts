import { phrase, type Phrase } from '../phrase.ts';
import type { DeletionTarget } from '../session/entry.ts';
import { blockChars, blocksOf, blockText, fullTextOf } from '../session/message.ts';
import type { Pick, Picker } from './picker.ts';
import type { Deletable } from './deletable.ts';

export const SOURCES = ['user', 'assistant', 'tool_call', 'tool_result'] as const;
export type Source = (typeof SOURCES)[number];

interface Described {
  source?: Source;
  tool?: string;
  image: boolean;
  /** The same for a call and its result. */
  exchange?: string;
}

/** The smallest thing that can be deleted: a block, or a message that is deleted only whole. */
export interface Piece extends Pick, Described {
  text: string;
  chars: number;
}

/** A piece as the workbench shows it. */
export interface Part extends Described {
  target: DeletionTarget;
  entry: number;
  excerpt: string;
  tokens: number;
  /** Why it cannot be deleted. */
  obstacle?: Phrase;
}

export function partsOf(row: Deletable): Piece[] {
  const { message } = row.item;
  const blocks = blocksOf(message);
  const source = message.role === 'toolResult' ? 'tool_result' : SOURCES.find((name) => name === message.role);
  const tool = message.role === 'toolResult' ? String(message.toolName) : undefined;
  const exchangeAt = (position: number): string | undefined => (row.call ? row : row.results.get(position))?.item.id;
  if (blocks.length === 0) {
    const text = fullTextOf(message);
    return [{ row, source, tool, exchange: exchangeAt(0), image: false, text, chars: text.length }];
  }
  return blocks.map((block, position) => ({
    row,
    position: blocks.length > 1 && !row.goesWhole ? position : undefined,
    ...(block.type === 'toolCall' ? { source: 'tool_call', tool: block.name } : { source, tool }),
    exchange: exchangeAt(position),
    image: block.type === 'image',
    text: blockText(block),
    chars: blockChars(block),
  }));
}

/** Says of each piece why it cannot go, given that the others go too. */
export function obstaclesTo(picker: Picker, pieces: Pick[], alreadyGone: Set<string>): (Phrase | undefined)[] {
  const own = pieces.map((piece) => picker.obstacleTo([piece]));
  const going = new Set(pieces.flatMap(({ row }, at) => (own[at] ? [] : [row, row.call?.row])));
  const partial = phrase('a turn keeps all its replies with thinking or none');
  const stays = (row: Deletable): boolean => !going.has(row) && !alreadyGone.has(row.item.id);
  return pieces.map((piece, at) => own[at] ?? (picker.companionsOf(piece).some(stays) ? partial : undefined));
}
