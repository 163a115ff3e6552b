import { describe } from '../session/describe.ts';
import { asCount, asText, isRecord, type Entry, type Message, type Usage } from '../session/entry.ts';
import { blocksOf, isUnsent } from '../session/message.ts';

/** What the library knows of a session's entries. Plain data, so that counting can go on after an append. */
export interface Tally {
  name: string;
  firstMessage: string;
  messageCount: number;
  /** The time of the latest prompt or reply, or 0. */
  active: number;
  /** In order of first use. */
  models: string[];
  model: string;
  /** The size of the context after the latest reply, or 0 if a compaction has made that unknown. */
  context: number;
  cost: number;
  draft: boolean;
  committed: boolean;
  /** The entries without a child. */
  leaves: string[];
}

/** A paid request is four numbers: its time, its place in `models`, its tokens and its cost. */
export const CHARGE_WIDTH = 4;

export function emptyTally(): Tally {
  const figures = { messageCount: 0, active: 0, context: 0, cost: 0 };
  return { name: '', firstMessage: '', models: [], model: '', draft: false, committed: false, leaves: [], ...figures };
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
    return line.message.role !== 'user' || this.#tally.firstMessage !== '';
  }

  fault(): void {}

  add(entry: Entry): void {
    this.#leaves.delete(asText(entry.parentId));
    this.#leaves.add(entry.id);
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
    if (message.role === 'user') {
      tally.firstMessage ||= blocksOf(message)
        .flatMap((block) => (block.type === 'text' ? block.text : []))
        .join(' ');
    } else if (message.role === 'assistant') {
      tally.model = asText(message.model) || tally.model;
      if (message.usage && !isUnsent(message)) tally.context = tokensOf(message.usage) || tally.context;
    }
    if ('usage' in message) this.#charge(entry, message.usage, tally.model);
  }

  #addRecord(entry: Entry): void {
    const tally = this.#tally;
    const { note, usage } = describe(entry);
    this.#charge(entry, usage, (entry.type === 'usage' && asText(entry.model)) || tally.model);
    if (note?.type === 'name') tally.name = note.name;
    else if (note?.type === 'setting' && entry.type === 'model_change') tally.model = note.value;
    else if (note?.type === 'compaction') tally.context = 0;
    else if (note?.type === 'draft') tally.draft = note.ranges > 0;
    else if (note?.type === 'state') {
      tally.draft = false;
      tally.committed = note.blocks > 0;
      tally.context = Math.max(tally.context - note.savedTokens, 0);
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
