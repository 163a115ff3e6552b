import type { Context, ContextItem } from '../context/context.ts';
import { withContent } from '../context/overrides.ts';
import type { Phrase } from '../phrase.ts';
import type { ContentBlock, Message, Replacement } from '../session/entry.ts';
import { isUnsent } from '../session/message.ts';

export type FaultKind =
  | 'orphan-result'
  | 'message-between'
  | 'empty-call'
  | 'empty-key'
  | 'oversized-image'
  | 'wrong-image-type'
  | 'too-many-images'
  | 'oversized-request'
  | 'stale-reasoning';

/** Something in a request for which a provider refuses it. */
export interface Fault {
  kind: FaultKind;
  entry: number;
  message: Phrase;
  /** What mending it does to what the model reads. */
  cure: Phrase;
}

/** A request as it is being mended. Each check sees what the earlier ones have left. */
export class Mending {
  readonly faults: Fault[] = [];
  readonly contents = new Map<number, Replacement>();
  readonly #items: ContextItem[];

  constructor({ unprojected }: Context) {
    this.#items = unprojected;
  }

  /** The messages now, unsent ones included. */
  get items(): ContextItem[] {
    return this.#items.flatMap((item) => {
      const replacement = this.contents.get(item.entry);
      if (replacement === undefined) return item;
      return replacement ? { ...item, message: withContent(item.message, replacement) } : [];
    });
  }

  get sent(): ContextItem[] {
    return this.items.filter(({ message }) => !isUnsent(message));
  }

  contentOf({ entry, message }: { entry: number; message: Message }): ContentBlock[] {
    const replacement = this.contents.get(entry);
    const { content } = replacement === undefined ? (message as { content?: unknown }) : (replacement ?? {});
    if (typeof content === 'string') return [{ type: 'text', text: content }];
    return Array.isArray(content) ? (content as ContentBlock[]) : [];
  }

  /** Gives a message other content. With none, it is omitted. */
  put({ entry }: ContextItem, content: ContentBlock[]): void {
    this.contents.set(entry, content.length > 0 ? { content } : null);
  }

  swap(item: ContextItem, block: ContentBlock, replacement: ContentBlock): void {
    const content = this.contentOf(item);
    this.put(item, content.with(content.indexOf(block), replacement));
  }

  note({ entry }: ContextItem, kind: FaultKind, message: Phrase, cure: Phrase): void {
    this.faults.push({ kind, entry, message, cure });
  }
}
