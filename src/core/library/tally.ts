import { isBookkeeping } from '../graph/filter.ts';
import type { StateData } from '../midcompact/records.ts';
import { describe } from '../session/describe.ts';
import { asCount, asText, isRecord, type Entry, type Message, type Usage } from '../session/entry.ts';
import { blocksOf, isUnsent, oneLine, roughTokens } from '../session/message.ts';
import { Kind } from '../session/skeleton.ts';
import { shareKept } from '../transcript/curve.ts';
import { isTelling } from './row.ts';

/** What the library knows of a session's entries. Plain data, so that counting can go on after an append. */
export interface Tally {
  name: string;
  firstMessage: string;
  /** The start of the first prompt that is more than a command, or else of the latest command. */
  opening: string;
  messageCount: number;
  /** The time of the latest prompt or reply, or 0. */
  active: number;
  /** In order of first use. */
  models: string[];
  model: string;
  /** The size of the context after the latest reply, or 0 if a change or a move has made that unknown. */
  context: number;
  cost: number;
  draft: boolean;
  committed: boolean;
  /** The ends of the branches. */
  leaves: string[];
}

/** A paid request is four numbers: its time, its place in `models`, its tokens and its cost. */
export const CHARGE_WIDTH = 4;

function emptyTally(): Tally {
  const figures = { messageCount: 0, active: 0, context: 0, cost: 0 };
  return {
    name: '',
    firstMessage: '',
    opening: '',
    models: [],
    model: '',
    draft: false,
    committed: false,
    leaves: [],
    ...figures,
  };
}

function tokensOf(usage: Usage): number {
  return asCount(usage.input) + asCount(usage.cacheRead) + asCount(usage.cacheWrite) + asCount(usage.output);
}

function timeOf(entry: Entry): number {
  return Date.parse(asText(entry.timestamp)) || 0;
}

/** Counts entries into a tally, in memory that grows with the branches and the requests only. */
export class Counter {
  readonly charges: number[] = [];
  readonly #tally: Tally;
  readonly #leaves: Set<string>;
  /** What the deletions of the commit being read leave of the context. */
  #kept = 1;

  constructor(tally = emptyTally()) {
    this.#tally = { ...tally, models: [...tally.models] };
    this.#leaves = new Set(tally.leaves);
  }

  get tally(): Tally {
    return { ...this.#tally, leaves: [...this.#leaves] };
  }

  /** Whether a line is a message that counts the same whatever its content says. */
  ignoresContentOf(line: unknown): boolean {
    if (!isRecord(line) || line.type !== 'message' || !isRecord(line.message)) return false;
    return line.message.role !== 'user' || isTelling(this.#tally.opening);
  }

  fault(): void {}

  add(entry: Entry): void {
    const goesOn = this.#leaves.delete(asText(entry.parentId));
    // Moving the resume point begins no branch until something is said there.
    if (goesOn || entry.type === 'message' || !isBookkeeping(describe(entry).kind)) this.#leaves.add(entry.id);
    if (!goesOn) [this.#tally.draft, this.#tally.context] = [false, 0];
    if (entry.type !== 'message') return this.#addRecord(entry);
    this.#tally.messageCount++;
    if (isRecord(entry.message)) this.#addMessage(entry, entry.message);
  }

  /** The name, the first message and the time of activity follow Pi's own listing. */
  #addMessage(entry: Entry, message: Message): void {
    const tally = this.#tally;
    if ((message.role === 'user' || message.role === 'assistant') && 'content' in message) {
      tally.active = Math.max(tally.active, typeof message.timestamp === 'number' ? message.timestamp : timeOf(entry));
    }
    if (message.role === 'user' && !isTelling(tally.opening)) {
      const text = blocksOf(message)
        .flatMap((block) => (block.type === 'text' ? block.text : []))
        .join(' ');
      tally.firstMessage ||= text;
      tally.opening = oneLine(text) || tally.opening;
    } else if (message.role === 'bashExecution') {
      if (tally.context > 0 && !isUnsent(message)) tally.context += roughTokens(message);
    } else if (message.role === 'assistant') {
      tally.model = asText(message.model) || tally.model;
      if (message.usage && !isUnsent(message)) tally.context = tokensOf(message.usage) || tally.context;
    }
    if ('usage' in message) this.#charge(entry, message.usage, tally.model);
  }

  #addRecord(entry: Entry): void {
    const { kind, note, usage } = describe(entry);
    const tally = this.#tally;
    const kept = this.#kept;
    this.#kept = note?.type === 'deletion' ? shareKept(note) : 1;
    this.#charge(entry, usage, (entry.type === 'usage' && asText(entry.model)) || tally.model);
    if (note?.type === 'name') tally.name = note.name;
    else if (note?.type === 'setting' && entry.type === 'model_change') tally.model = note.value;
    else if (kind === Kind.compaction || kind === Kind.marker) tally.context = 0;
    else if (note?.type === 'deletion')
      [tally.committed, tally.context] = [true, Math.round(tally.context * this.#kept)];
    else if (note?.type === 'draft') tally.draft = note.ranges > 0;
    else if (note?.type === 'state') {
      tally.draft = false;
      tally.committed = note.blocks > 0;
      const projected = asCount((entry as { data: StateData }).data.lastCommit?.projectedTokens);
      const before = projected > 0 ? (projected + note.savedTokens) * kept : tally.context;
      tally.context = note.addedBlockIds.length > 0 ? Math.max(Math.round(before - note.savedTokens), 0) : 0;
    }
  }

  #charge(entry: Entry, usage: Usage | undefined, model: string): void {
    if (!usage) return;
    const [tokens, cost] = [tokensOf(usage), asCount(usage.cost?.total)];
    if (tokens === 0 && cost === 0) return;
    const { models } = this.#tally;
    if (!models.includes(model)) models.push(model);
    this.#tally.cost += cost;
    this.charges.push(timeOf(entry), models.indexOf(model), tokens, cost);
  }
}
