import type { Context } from '../context/context.ts';
import { storedMessages } from '../context/stored-messages.ts';
import { carriedBlockId } from '../midcompact/summary.ts';
import type { EntryBody, Replacement } from '../session/entry.ts';
import { textOf } from '../session/message.ts';
import { Kind } from '../session/skeleton.ts';
import type { Contents } from './carry.ts';

function isSummary(replacement: Replacement | undefined): boolean {
  return Boolean(replacement && carriedBlockId(textOf({ role: 'user', content: replacement.content })));
}

/**
 * The edits that take `context` to `contents`, in an order where every prefix is a valid context. A result is
 * omitted before its call and restored after it. A summary comes as early, and goes as late, as that allows.
 */
export function editsFor({ session, overrides, window }: Context, contents: Contents): EntryBody[] {
  const { ids, kind } = session.skeleton;
  const current = (entry: number): Replacement | undefined => overrides.get(ids[entry])?.replacement;
  const isChange = (entry: number, wanted: Replacement): boolean => {
    const now = current(entry);
    if (wanted === null || now === null) return wanted !== now;
    const { content } = now ?? (storedMessages(session.read(entry))[0] as { content?: unknown });
    return JSON.stringify(content) !== JSON.stringify(wanted.content);
  };

  const ranked: { rank: number; entry: number; replacement: Replacement }[] = [];
  let caller = -1;
  for (const entry of window.entries) {
    if (kind[entry] === Kind.assistant) caller = entry;
    const replacement = contents.get(entry);
    if (replacement === undefined || !isChange(entry, replacement)) continue;
    const head = kind[entry] === Kind.toolResult ? caller : entry;
    const stage = isSummary(contents.get(head)) ? 0 : isSummary(current(head)) && contents.has(head) ? 2 : 1;
    const step = kind[entry] !== Kind.toolResult ? 1 : replacement === null ? 0 : 2;
    ranked.push({ rank: stage * 3 + step, entry, replacement });
  }
  return ranked
    .sort((a, b) => a.rank - b.rank)
    .map(({ entry, replacement }) => ({ type: 'context_edit', targetId: ids[entry], replacement }));
}
