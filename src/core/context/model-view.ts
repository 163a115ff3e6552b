import { isUnsent } from '../session/message.ts';
import { analysisOf } from './analysis.ts';
import type { Context } from './context.ts';
import { bearsMessage } from './window.ts';
import type { Message } from '../session/entry.ts';
import { faceOf, type BlockFace } from './blocks.ts';
import { isTrimmed } from '../trim/texts.ts';

/** One row of a context: a message that the model gets, or a stub for entries that it does not. */
export type ViewRow =
  /** `message` is given when it is not the entry's stored message. */
  | { type: 'message'; entry: number; tokens: number; message?: Message; edited: boolean; trimmed: boolean }
  | ({ type: 'block'; entry: number; tokens: number; message: Message; needsExtension: boolean } & BlockFace)
  /** `unsent` is an aborted or failed reply, or a shell command kept from the model. */
  | { type: 'compacted' | 'deleted' | 'unsent'; entries: number[]; tokens: number };

export interface ModelView {
  rows: ViewRow[];
  /** The size of the next request. */
  tokens: number;
  /** The part of `tokens` that is in no message: the system prompt and the tools. */
  overhead: number;
  /** Whether `tokens` rests on the provider's recorded usage, and not on characters ÷ 4 alone. */
  recorded: boolean;
}

export function modelView(context: Context): ModelView {
  const { session, path, window, items, overrides } = context;
  const { skeleton } = session;
  const { estimator, tokensOf } = analysisOf(context);
  const rows: ViewRow[] = [];
  const hide = (type: 'compacted' | 'deleted' | 'unsent', entry: number): void => {
    const last = rows.at(-1);
    const stub = last?.type === type ? last : { type, entries: [] as number[], tokens: 0 };
    if (stub !== last) rows.push(stub);
    stub.entries.push(entry);
    stub.tokens += estimator.storedTokens(entry);
  };

  for (const entry of path.subarray(0, window.cut)) if (bearsMessage(skeleton.kind[entry])) hide('compacted', entry);

  const summarised = new Set(items.flatMap((item) => item.block?.entryIds ?? []));
  const deleted: number[] = [];
  let next = 0;
  for (const entry of window.entries) {
    const id = skeleton.ids.of(entry);
    const isDeleted = bearsMessage(skeleton.kind[entry]) && overrides.get(id)?.replacement === null;
    if (isDeleted && !summarised.has(id)) deleted.push(entry);
    // The stub waits for the results that stay, so that it never parts them from their call.
    if (items[next]?.message.role !== 'toolResult') for (const gone of deleted.splice(0)) hide('deleted', gone);
    for (; items[next]?.entry === entry; next++) {
      const { message, origin, block } = items[next];
      const row = { entry, message, tokens: tokensOf(items[next]) };
      const last = rows.at(-1);
      if (last?.type === 'block' && message.role === 'toolResult' && summarised.has(id)) {
        // The placeholder that answers a summary's call is a part of that block.
        last.tokens += row.tokens;
      } else if (block) {
        rows.push({ type: 'block', ...row, ...faceOf(session, block), needsExtension: origin === 'projected' });
      } else if (isUnsent(message)) {
        hide('unsent', entry);
      } else {
        const edited = origin === 'edited';
        const trimmed = edited && isTrimmed(message);
        rows.push({ type: 'message', ...row, message: origin === 'stored' ? undefined : message, edited, trimmed });
      }
    }
  }
  for (const gone of deleted) hide('deleted', gone);
  return { rows, tokens: estimator.size, overhead: estimator.overhead, recorded: estimator.recorded };
}
