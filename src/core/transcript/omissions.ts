import { appliesEdits } from '../agents/agents.ts';
import { faceOf, type BlockFace } from '../context/blocks.ts';
import { stateOnPath } from '../context/context.ts';
import { overridesIn } from '../context/overrides.ts';
import { bearsMessage, contextWindow } from '../context/window.ts';
import { asCount } from '../session/entry.ts';
import type { Session } from '../session/session.ts';
import { pathTo } from '../session/tree.ts';
import { isTrimmed } from '../trim/texts.ts';

/** What blocks, deletions and edits do to a branch. Unlike the context, it is found without reading the messages. */
export interface Omissions {
  blocks: (BlockFace & { tokens: number })[];
  /** `by` is the entry that made the change. An entry that is not `omitted` is sent with other content. */
  changed: { entry: number; by: number; omitted: boolean; trimmed: boolean }[];
}

export function omissionsAt(session: Session, leaf: number): Omissions {
  const path = pathTo(session.skeleton, leaf);
  const state = appliesEdits(session.agent) ? stateOnPath(session, path) : undefined;
  const blocks = (state?.blocks ?? []).map((block) => ({
    ...faceOf(session, block),
    tokens: asCount(block.compressedApproxTokens),
  }));
  const changed: Omissions['changed'] = [];
  for (const [id, { replacement, by }] of overridesIn(session, contextWindow(session.skeleton, path, session.agent))) {
    const entry = session.find(id);
    if (entry < 0 || !bearsMessage(session.skeleton.kind[entry])) continue;
    const stored = replacement && session.read(entry);
    const original = stored && ((stored.type === 'message' ? stored.message : stored) as { content?: unknown } | null);
    const isRestored = replacement && JSON.stringify(replacement.content) === JSON.stringify(original?.content);
    const trimmed = replacement !== null && isTrimmed({ role: 'assistant', content: replacement.content });
    if (!isRestored) changed.push({ entry, by, omitted: !replacement, trimmed });
  }
  return { blocks, changed: changed.sort((a, b) => a.entry - b.entry) };
}

export function fateOf({ omitted, trimmed }: Omissions['changed'][number]): 'deleted' | 'trimmed' | 'edited' {
  if (omitted) return 'deleted';
  return trimmed ? 'trimmed' : 'edited';
}
