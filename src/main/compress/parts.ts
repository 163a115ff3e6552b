import { obeys } from '../../core/agents/agents.ts';
import type { Context } from '../../core/context/context.ts';
import type { Content } from '../../core/contract/compress.ts';
import type { Deletable } from '../../core/deletion/deletable.ts';
import { obstaclesTo, partsOf, type Part, type Piece } from '../../core/deletion/parts.ts';
import type { Picker } from '../../core/deletion/picker.ts';
import { canTrim } from '../../core/draft/fit.ts';
import { sumOf } from '../../core/figures.ts';
import { blocksOf, oneLine, previewOf } from '../../core/session/message.ts';
import { isThinking } from '../../core/session/providers.ts';
import { textsOf } from '../../core/trim/texts.ts';

const EXCERPT_LEAD = 30;

export function wholePiece(row: Deletable, picker: Picker): Piece & { tokens: number } {
  const [first, ...others] = partsOf(row);
  const telling = [first, ...others].find(({ tool }) => tool) ?? first;
  return { ...telling, position: undefined, text: previewOf(row.item.message), tokens: picker.sizeOf(row) };
}

/** A block's share of its message's tokens. */
function shareOf(chars: number, row: Deletable, picker: Picker): number {
  return Math.round((picker.sizeOf(row) * chars) / (sumOf(partsOf(row), (piece) => piece.chars) || 1));
}

export function partOf(piece: Piece & { tokens?: number }, picker: Picker, from = 0): Part {
  const { row, source, tool, exchange, image, text, chars, tokens = shareOf(chars, row, picker) } = piece;
  const start = Math.max(
    from - EXCERPT_LEAD,
    source === 'tool_call' && tool && text.startsWith(tool) ? tool.length : 0,
  );
  const excerpt = (from > EXCERPT_LEAD ? '…' : '') + oneLine(text.slice(start)).toWellFormed();
  return { target: picker.targetOf(piece), entry: row.item.entry, source, tool, exchange, image, excerpt, tokens };
}

/** Each block of some entries with its texts. A result follows its call. */
export function contentsOf({ session }: Context, picker: Picker, entries: Set<number>): Content[] {
  const contentsIn = (row: Deletable): Content[] => {
    const { id: entryId, message, block: summarised } = row.item;
    const blocks = blocksOf(message);
    const texts = textsOf(message);
    const pieces = partsOf(row);
    const obstacles = pieces.map((piece) => obstaclesTo(picker, [piece], new Set())[0]);
    return pieces.flatMap((piece, block) => {
      const own = texts.filter((text) => text.block === block);
      const isNamed = own.length > 0 || piece.source === 'tool_call';
      const trial = own.length > 0 && { entryId, ...own[0], cuts: [{ from: 1, to: 1 }] };
      const content: Content = {
        ...partOf(piece, picker),
        obstacle: obstacles[block],
        thinking: block < blocks.length && isThinking(blocks[block]),
        texts: (isNamed ? own : [{ argument: undefined, text: piece.text }])
          .filter(({ text }) => text)
          .map(({ argument, text }) => ({ entryId, block, argument, text })),
        takesTrims: Boolean(trial && !summarised && obeys(session.agent, 'trims') && canTrim(message, trial)),
      };
      const result = row.results.get(block);
      return result && entries.has(result.item.entry) ? [content, ...contentsIn(result)] : [content];
    });
  };
  const rows = picker.rows.filter(({ item }) => entries.has(item.entry));
  return rows.filter(({ call }) => !call || !entries.has(call.row.item.entry)).flatMap(contentsIn);
}
