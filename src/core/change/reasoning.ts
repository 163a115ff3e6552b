/** Some models take their reasoning back only after the very context that they wrote it in. */
import { analysisOf } from '../context/analysis.ts';
import type { Context } from '../context/context.ts';
import { isSameContent, type EditLog } from '../context/edit-log.ts';
import { batchOf } from '../context/ownership.ts';
import { spanOf } from '../session/describe.ts';
import type { Replacement } from '../session/entry.ts';
import { blocksOf } from '../session/message.ts';
import type { Block } from '../session/midcompact-records.ts';
import { isThinking } from '../session/providers.ts';
import { Flag, Kind, noteOf, type BlockSpan } from '../session/skeleton.ts';
import type { Contents } from './contents.ts';

export interface ReasoningChange {
  /** For the stamp: each reply that goes without its reasoning, and the version that holds it whole. */
  withheld: Record<string, string>;
  /** The replies that lose their reasoning by this change, and those that regain it. */
  lost: number[];
  regained: number[];
}

const partsOf = (content: Replacement): ReturnType<typeof blocksOf> =>
  blocksOf({ role: 'assistant', content: content?.content ?? [] });

const thinks = (content: Replacement): boolean => partsOf(content).some(isThinking);

function withoutThinking(content: Replacement): Replacement {
  const parts = partsOf(content);
  const kept = Array.isArray(content?.content) ? content.content.filter((_, at) => !isThinking(parts[at])) : [];
  return kept.length > 0 ? { content: kept } : null;
}

/** Compares the context that a change leaves, from its start on, with what it was at earlier times. */
class Prefix {
  readonly #context: Context;
  readonly #log: EditLog;
  readonly #blocks: Map<string, string>;
  /** The entries so far that have ever been changed, with what they give the context afterwards. */
  readonly #settled: { entry: number; content: Replacement }[] = [];
  /** For each depth, the depth of the latest edit, state or compaction before it: the context was the same since. */
  readonly #epochs: Int32Array;
  readonly #compared = new Map<number, { upTo: number; isSame: boolean; blocks: Map<string, string> }>();
  /** The entries at which any state has begun a block. */
  readonly blockStarts = new Set<string>();

  constructor(context: Context, blocks: Block[]) {
    const { session, path } = context;
    const { skeleton } = session;
    this.#context = context;
    this.#log = analysisOf(context).log;
    this.#blocks = byStart(blocks.map(spanOf));
    for (const id of this.#blocks.keys()) this.blockStarts.add(id);
    this.#epochs = new Int32Array(path.length + 1).fill(-1);
    path.forEach((entry, depth) => {
      const kind = skeleton.kind[entry];
      const changes = kind === Kind.contextEdit || kind === Kind.state || kind === Kind.compaction;
      this.#epochs[depth + 1] = changes ? depth : this.#epochs[depth];
      if (kind === Kind.state) for (const span of spansOf(context, entry)) this.blockStarts.add(span.firstId);
    });
  }

  add(entry: number, content: Replacement): void {
    this.#settled.push({ entry, content });
  }

  /** Whether all that has been added reads as it did just before `depth`. */
  wasSameAt(depth: number): boolean {
    const { session, path, window } = this.#context;
    const { ids, kind } = session.skeleton;
    const log = this.#log;
    if (window.boundary >= 0 && depth <= log.depthOf(window.boundary)) return false;
    const epoch = this.#epochs[depth];
    let compared = this.#compared.get(epoch);
    if (!compared) {
      const state = path.subarray(0, depth).findLast((entry) => kind[entry] === Kind.state) ?? -1;
      this.#compared.set(epoch, (compared = { upTo: 0, isSame: true, blocks: byStart(spansOf(this.#context, state)) }));
    }
    for (; compared.isSame && compared.upTo < this.#settled.length; compared.upTo++) {
      const { entry, content } = this.#settled[compared.upTo];
      const mayBeProjected = isSameContent(content, log.contentOf(entry));
      compared.isSame =
        isSameContent(log.contentOf(log.versionAt(entry, epoch + 1)), content) &&
        (!mayBeProjected || compared.blocks.get(ids.of(entry)) === this.#blocks.get(ids.of(entry)));
    }
    return compared.isSame;
  }
}

function spansOf({ session }: Context, state: number): BlockSpan[] {
  return noteOf(session.skeleton, state, 'state')?.spans ?? [];
}

/** A block that only pi-midcompact applies changes the context with no edit. */
function byStart(spans: BlockSpan[]): Map<string, string> {
  return new Map(spans.map((span) => [span.firstId, JSON.stringify(span)]));
}

/** The depth up to which a reply's reasoning was last in the context. */
function lastSentAt(context: Context, reply: number): number {
  const { log } = analysisOf(context);
  const versions = log.versionsOf(reply);
  const removal = versions[versions.findLastIndex((version) => thinks(log.contentOf(version))) + 1];
  if (removal === undefined) return context.path.length;
  let depth = log.depthOf(removal);
  const batch = batchOf(context.session, removal);
  while (batch && depth > 0 && batchOf(context.session, context.path[depth - 1]) === batch) depth--;
  return depth;
}

/**
 * Adds to `contents` what takes stale reasoning out, and what brings back the reasoning that is good again. It is good
 * if all before it is as it was when it was written, or when it was last sent.
 */
export function withholdStaleReasoning(context: Context, contents: Contents, blocks: Block[]): ReasoningChange {
  const { ids, flags } = context.session.skeleton;
  const { log } = analysisOf(context);
  const change: ReasoningChange = { withheld: {}, lost: [], regained: [] };
  const binds = (entry: number): boolean => (flags[entry] & (Flag.boundThinking | Flag.unsent)) === Flag.boundThinking;
  if (!log.entries.some(binds)) return change;

  const prefix = new Prefix(context, blocks);
  // An edit inside one of pi-midcompact's blocks would end its match.
  const whole = blocks.filter((block) => log.find(block.entryIds[0]) !== undefined);
  const inBlocks = new Set(whole.flatMap((block) => block.entryIds));

  for (const entry of log.entries) {
    const isTouched = contents.has(entry) || log.isEdited(entry) || prefix.blockStarts.has(ids.of(entry));
    if (!isTouched && !binds(entry)) continue;
    const version = log.versionAt(entry);
    const current = log.contentOf(version);
    const asked = contents.get(entry);
    let content = asked === undefined ? current : asked;

    const intent = asked === undefined ? log.intentOf(version) : asked;
    if (binds(entry) && !inBlocks.has(ids.of(entry)) && thinks(intent)) {
      const source = log.versionsOf(entry).find((at) => isSameContent(log.contentOf(at), intent));
      const isGood = prefix.wasSameAt(log.depthOf(entry)) || prefix.wasSameAt(lastSentAt(context, entry));
      content = isGood && source !== undefined ? intent : withoutThinking(intent);
      contents.set(entry, content);
      if (!isGood && source !== undefined && !isSameContent(content, current))
        change.withheld[ids.of(entry)] = ids.of(source);
      if (thinks(current) && !thinks(content)) change.lost.push(entry);
      if (current && !thinks(current) && thinks(content)) change.regained.push(entry);
    }
    if (isTouched || !isSameContent(content, current)) prefix.add(entry, content);
  }
  return change;
}
