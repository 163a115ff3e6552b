import { groupBy } from '../group.ts';
import type { Context, ContextItem } from '../context/context.ts';
import { phrase } from '../phrase.ts';
import type { Message } from '../session/entry.ts';
import { rejectTrim, trimMessage, type Trim } from '../trim/trim.ts';

/** The one check of trims. It gives what each trimmed message becomes, and refuses them all at the first fault. */
export function validateTrims({ items }: Context, trims: Trim[]): Map<ContextItem, Message> {
  const itemsById = new Map(items.map((item) => [item.id, item]));
  const trimmed = new Map<ContextItem, Message>();
  for (const [id, own] of groupBy(trims, ({ entryId }) => entryId)) {
    const item = itemsById.get(id) ?? rejectTrim(own[0], phrase('it is unknown, or not in the context'));
    if (item.block) rejectTrim(own[0], phrase('it is the summary of block {id}', { id: item.block.id }));
    trimmed.set(item, trimMessage(item.message, own));
  }
  return trimmed;
}
