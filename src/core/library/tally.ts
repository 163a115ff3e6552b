import { LEAST_RECORDED_SHARE } from '../context/sizes.ts';
import { isBookkeeping } from '../graph/filter.ts';
import { describe } from '../session/describe.ts';
import { asCount, asText, isRecord, promptTokensOf, type Entry, type Message, type Usage } from '../session/entry.ts';
import { blocksOf, isUnsent, textOf } from '../session/message.ts';
import { Kind } from '../session/skeleton.ts';
import { firstRequest, NO_REQUEST, Rank, type Request } from '../story/title.ts';

/** What the library knows of a session's entries. Plain data, so that counting can go on after an append. */
export interface Tally {
  name: string;
  firstMessage: string;
  /** The first real request, or the nearest thing to one so far. */
  opening: Request;
  messageCount: number;
  /** The time of the latest prompt or reply, or 0. */
  active: number;
  /** In order of first use. */
  models: string[];
  model: string;
  /** The size of the next request if the latest reply recorded it. Otherwise it takes the whole session to tell. */
  context?: number;
  /** What the context cannot be above, going by recorded sizes and the length of lines. */
  ceiling: number;
  /** Whether an entry's parent may be missing, so that recorded sizes hold history that is lost. */
  mayBeBroken: boolean;
  cost: number;
  draft: boolean;
  committed: boolean;
  /** The ends of the branches. */
  leaves: string[];
}

/** A paid request is four numbers: its time, its place in `models`, its tokens and its cost. */
export const CHARGE_WIDTH = 4;

function emptyTally(): Tally {
  const figures = { messageCount: 0, active: 0, ceiling: 0, cost: 0 };
  return {
    name: '',
    firstMessage: '',
    opening: NO_REQUEST,
    models: [],
    model: '',
    draft: false,
    committed: false,
    mayBeBroken: false,
    leaves: [],
    ...figures,
  };
}

function tokensOf(usage: Usage): number {
  return promptTokensOf(usage) + asCount(usage.output);
}

function timeOf(entry: Entry): number {
  return Date.parse(asText(entry.timestamp)) || 0;
}

/** Counts entries into a tally, without keeping their text. */
export class Counter {
  readonly charges: number[] = [];
  readonly #tally: Tally;
  readonly #leaves: Set<string>;
  readonly #ids: string[] = [];
  #seen?: Set<string>;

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
    return line.message.role !== 'user' || this.#tally.opening.rank === Rank.request;
  }

  fault(): void {}

  add(entry: Entry, { length }: { length: number }): void {
    const tally = this.#tally;
    const goesOn = this.#leaves.delete(asText(entry.parentId));
    // Moving the resume point begins no branch until something is said there.
    if (goesOn || entry.type === 'message' || !isBookkeeping(describe(entry).kind)) this.#leaves.add(entry.id);
    if (!goesOn) {
      tally.draft = false;
      tally.context = undefined;
      if (entry.parentId && !this.#hasSeen(entry.parentId)) tally.mayBeBroken = true;
    }
    this.#ids.push(entry.id);
    if (entry.type !== 'message') this.#addRecord(entry);
    else if (isRecord(entry.message)) this.#addMessage(entry, entry.message);
    else tally.messageCount++;
    if (tally.context === undefined) tally.ceiling += length / 4;
  }

  #hasSeen(id: string): boolean {
    this.#seen ??= new Set();
    for (const own of this.#ids.splice(0)) this.#seen.add(own);
    return this.#seen.has(id);
  }

  #recordSize(usage: Usage): void {
    const tally = this.#tally;
    const prompt = promptTokensOf(usage);
    if (prompt === 0 || prompt < tally.ceiling * LEAST_RECORDED_SHARE) return;
    tally.ceiling = tokensOf(usage);
    if (asCount(usage.output) > 0) tally.context = tally.ceiling;
  }

  /** The name, the first message and the time of activity follow Pi's own listing. */
  #addMessage(entry: Entry, message: Message): void {
    const tally = this.#tally;
    if (message.role === 'assistant' && message.coppice) return;
    tally.context = undefined;
    tally.messageCount++;
    if ((message.role === 'user' || message.role === 'assistant') && 'content' in message) {
      tally.active = Math.max(tally.active, typeof message.timestamp === 'number' ? message.timestamp : timeOf(entry));
    }
    if (message.role === 'user' && tally.opening.rank !== Rank.request) {
      const text = blocksOf(message)
        .flatMap((block) => (block.type === 'text' ? block.text : []))
        .join(' ');
      tally.firstMessage ||= text;
      tally.opening = firstRequest([textOf(message)], tally.opening);
    } else if (message.role === 'assistant') {
      tally.model = asText(message.model) || tally.model;
      if (message.usage && !isUnsent(message)) this.#recordSize(message.usage);
    }
    if ('usage' in message) this.#charge(entry, message.usage, tally.model);
  }

  #addRecord(entry: Entry): void {
    const { kind, note, usage } = describe(entry);
    const tally = this.#tally;
    this.#charge(entry, usage, (kind === Kind.usage && 'model' in entry && asText(entry.model)) || tally.model);
    if (kind <= Kind.deletion || kind === Kind.state) tally.context = undefined;
    if (note?.type === 'name') tally.name = note.name;
    else if (note?.type === 'setting' && entry.type === 'model_change') tally.model = note.value;
    else if (note?.type === 'deletion') tally.committed = true;
    else if (note?.type === 'draft') tally.draft = note.ranges > 0;
    else if (note?.type === 'state') {
      tally.draft = false;
      tally.committed = note.spans.length > 0;
    }
  }

  #charge(entry: Entry, usage: Usage | undefined, model: string): void {
    if (!usage || entry.coppice?.copyOf) return;
    const [tokens, cost] = [tokensOf(usage), asCount(usage.cost?.total)];
    if (tokens === 0 && cost === 0) return;
    const { models } = this.#tally;
    if (!models.includes(model)) models.push(model);
    this.#tally.cost += cost;
    this.charges.push(timeOf(entry), models.indexOf(model), tokens, cost);
  }
}
