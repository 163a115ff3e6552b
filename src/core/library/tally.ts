import { isShortTail, LEAST_RECORDED_SHARE } from '../context/sizes.ts';
import { isBookkeeping } from '../graph/filter.ts';
import { describe, textTokens } from '../session/describe.ts';
import { asCount, asText, isRecord, promptTokensOf, type Entry, type Message, type Usage } from '../session/entry.ts';
import { blocksOf, isUnsent, textOf } from '../session/message.ts';
import type { Place } from '../session/skeleton-builder.ts';
import { Flag, Kind } from '../session/skeleton.ts';
import { endingWith, type Ending } from '../story/ending.ts';
import { firstRequest, NO_REQUEST, Rank, type Request } from '../story/title.ts';
import { ChargeWriter, Sequel, type Added } from './charges.ts';
import { isSuspect } from './suspicion.ts';

/** What a session's entries add up to. */
export interface Counts {
  name: string;
  firstMessage: string;
  /** The first real request, or the nearest thing to one so far. */
  opening: Request;
  messageCount: number;
  /** In order of first use. */
  models: string[];
  tools: string[];
  model: string;
  provider: string;
  cost: number;
  draft: boolean;
  committed: boolean;
}

/** What the library knows of a session's entries. Plain data, so that counting can go on after an append. */
export interface Tally {
  counts: Counts;
  /** The time of the latest prompt or reply, or 0. */
  active: number;
  /** Known if the latest reply recorded its size and little came after. Otherwise it takes the whole session to tell. */
  standing?: { context: number; ending: Ending };
  /** What the context cannot be above, going by recorded sizes and the length of lines. */
  ceiling: number;
  /** Whether an entry's parent may be missing, so that recorded sizes hold history that is lost. */
  mayBeBroken: boolean;
  /** The ends of the branches. */
  leaves: string[];
  /** The ids of the latest reply's unanswered calls. */
  waiting: string[];
  /** How the next request stands to the last, and what was added since. */
  sequel: Sequel;
  added: Added;
  /** The lines whose text is in `counts`. */
  quoted: Partial<Record<'name' | 'firstMessage' | 'opening', Place>>;
}

function emptyTally(): Tally {
  return {
    counts: {
      name: '',
      firstMessage: '',
      opening: NO_REQUEST,
      messageCount: 0,
      models: [],
      tools: [],
      model: '',
      provider: '',
      cost: 0,
      draft: false,
      committed: false,
    },
    active: 0,
    ceiling: 0,
    mayBeBroken: false,
    leaves: [],
    waiting: [],
    sequel: Sequel.next,
    added: { all: 0, byTool: [] },
    quoted: {},
  };
}

function placeIn(names: string[], name: string): number {
  const place = names.indexOf(name);
  return place < 0 ? names.push(name) - 1 : place;
}

function tokensOf(usage: Usage): number {
  return promptTokensOf(usage) + asCount(usage.output);
}

function timeOf(entry: Entry): number {
  return Date.parse(asText(entry.timestamp)) || 0;
}

/** Counts entries into a tally, without keeping their text. It changes the tally that it is given. */
export class Counter {
  readonly charges = new ChargeWriter();
  /** Whether a line gave cause to have the doctor look at the session. */
  isSuspect = false;
  readonly #tally: Tally;
  readonly #leaves: Set<string>;
  /** Kept apart from the others, since nearly every entry goes on from it. */
  #latestLeaf?: string;
  readonly #seen = new Set<string>();

  constructor(tally = emptyTally()) {
    this.#tally = tally;
    this.#leaves = new Set(tally.leaves);
  }

  get tally(): Tally {
    return { ...this.#tally, leaves: [...new Set([...this.#leaves, this.#latestLeaf ?? []].flat())] };
  }

  /** Any other message counts the same whatever it says. */
  needsTextOf(role: unknown): boolean {
    return role === 'user' && this.#tally.counts.opening.rank !== Rank.request;
  }

  fault(): void {
    this.isSuspect = true;
  }

  add(entry: Entry, place: Place): void {
    const tally = this.#tally;
    const goesOn = this.#takeLeaf(asText(entry.parentId));
    // Moving the resume point begins no branch until something is said there.
    if (goesOn || entry.type === 'message' || !isBookkeeping(describe(entry).kind)) this.#latestLeaf = entry.id;
    if (!goesOn) this.#move(entry);
    if (this.#seen.size === this.#seen.add(entry.id).size || entry.coppice) this.isSuspect = true;
    if (entry.type !== 'message') this.#addRecord(entry, place);
    else if (isRecord(entry.message)) this.#addMessage(entry, entry.message, place);
    else tally.counts.messageCount++;
    if (!tally.standing) tally.ceiling += place.length / 4;
  }

  #takeLeaf(id: string): boolean {
    const latest = this.#latestLeaf;
    this.#latestLeaf = undefined;
    if (latest !== undefined && latest !== id) this.#leaves.add(latest);
    return this.#leaves.delete(id) || latest === id;
  }

  #move({ parentId }: Entry): void {
    const tally = this.#tally;
    tally.counts.draft = false;
    tally.standing = undefined;
    tally.sequel = Sequel.move;
    tally.waiting = [];
    if (parentId && !this.#seen.has(parentId)) tally.mayBeBroken = this.isSuspect = true;
  }

  #recordSize(usage: Usage): void {
    const tally = this.#tally;
    const prompt = promptTokensOf(usage);
    if (prompt === 0 || prompt < tally.ceiling * LEAST_RECORDED_SHARE) return;
    tally.ceiling = tokensOf(usage);
    const ending = endingWith(Kind.assistant, tally.waiting.length > 0 ? Flag.calls : 0);
    if (asCount(usage.output) > 0) tally.standing = { context: tally.ceiling, ending };
  }

  /** The name, the first message and the time of activity follow Pi's own listing. */
  #addMessage(entry: Entry, message: Message, place: Place): void {
    const tally = this.#tally;
    const { counts, added } = tally;
    if (message.role === 'assistant' && message.coppice) return;
    tally.standing = this.#standingAfter(message);
    counts.messageCount++;
    if (isSuspect(message, place.length, tally)) this.isSuspect = true;
    if ((message.role === 'user' || message.role === 'assistant') && 'content' in message) {
      tally.active = Math.max(tally.active, typeof message.timestamp === 'number' ? message.timestamp : timeOf(entry));
    }
    if (message.role === 'assistant') {
      counts.model = asText(message.model) || counts.model;
      counts.provider = asText(message.provider) || counts.provider;
      if (message.usage && !isUnsent(message)) this.#recordSize(message.usage);
    } else added.all += place.length;
    if (message.role === 'user' && counts.opening.rank !== Rank.request) this.#addPrompt(message, place);
    else if (message.role === 'toolResult') {
      const tool = placeIn(counts.tools, asText(message.toolName));
      while (added.byTool.length <= tool) added.byTool.push(0);
      added.byTool[tool] += place.length;
    }
    if ('usage' in message) this.#charge(entry, message.usage, counts.model, message.role === 'assistant');
  }

  #standingAfter(message: Message): Tally['standing'] {
    const { standing, ceiling: recorded } = this.#tally;
    if (!standing || (message.role !== 'user' && message.role !== 'toolResult')) return undefined;
    const context = standing.context + textTokens(message);
    return isShortTail(context - recorded, recorded)
      ? { context, ending: endingWith(Kind[message.role], 0) }
      : undefined;
  }

  #addPrompt(message: Message, place: Place): void {
    const { counts, quoted } = this.#tally;
    if (!counts.firstMessage) {
      counts.firstMessage = blocksOf(message)
        .flatMap((block) => (block.type === 'text' ? block.text : []))
        .join(' ');
      quoted.firstMessage = place;
    }
    const opening = firstRequest([textOf(message)], counts.opening);
    if (opening !== counts.opening) [counts.opening, quoted.opening] = [opening, place];
  }

  #addRecord(entry: Entry, place: Place): void {
    const { kind, note, usage } = describe(entry);
    const tally = this.#tally;
    const { counts } = tally;
    this.#charge(entry, usage, (kind === Kind.usage && 'model' in entry && asText(entry.model)) || counts.model, false);
    if (kind <= Kind.deletion || kind === Kind.state) tally.standing = undefined;
    if (kind === Kind.compaction || kind === Kind.branchSummary) tally.sequel = Sequel.summary;
    else if (kind === Kind.customMessage) {
      tally.added.all += place.length;
      tally.waiting = [];
    } else if (kind === Kind.contextEdit || kind === Kind.deletion || kind === Kind.state) {
      if (tally.sequel === Sequel.next) tally.sequel = Sequel.edit;
      this.isSuspect = true;
    }

    if (note?.type === 'name') [counts.name, tally.quoted.name] = [note.name, place];
    else if (note?.type === 'setting' && entry.type === 'model_change') {
      counts.model = note.value;
      counts.provider = asText(entry.provider) || asText(entry.model).split('/')[0];
    } else if (note?.type === 'deletion') counts.committed = true;
    else if (note?.type === 'draft') counts.draft = note.ranges > 0;
    else if (note?.type === 'state') {
      counts.draft = false;
      counts.committed = note.spans.length > 0;
    }
  }

  #charge(entry: Entry, usage: Usage | undefined, modelName: string, isReply: boolean): void {
    if (!usage || usage.coppice || entry.coppice?.copyOf) return;
    const cost = asCount(usage.cost?.total);
    if (tokensOf(usage) === 0 && cost === 0) return;
    const tally = this.#tally;
    const { counts, added } = tally;
    counts.cost += cost;
    const isTurn = isReply && promptTokensOf(usage) > 0;
    const sequel = isTurn ? tally.sequel : Sequel.aside;
    this.charges.add({ time: timeOf(entry), model: placeIn(counts.models, modelName), sequel, usage, added });
    if (!isTurn) return;
    tally.sequel = Sequel.next;
    added.all = 0;
    for (let tool = 0; tool < added.byTool.length; tool++) added.byTool[tool] = 0;
  }
}
