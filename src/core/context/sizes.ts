/** The one estimate of tokens. It reads the skeleton alone, so the window, the library and the service all use it. */
import { appliesDeletionRecords, appliesEdits, type Agent } from '../agents/agents.ts';
import { Flag, Kind, type BlockSpan, type Note, type Skeleton } from '../session/skeleton.ts';
import { pathTo } from '../session/tree.ts';
import { bearsMessage, contextWindow, isBoundary } from './window.ts';

/** A step whose recorded growth is this far from its text was changed by something that the file does not show. */
const PLAUSIBLE = { low: 0.5, high: 5, framing: 200 };
/** A recorded size below this share of the estimate is not of the whole request. */
export const LEAST_RECORDED_SHARE = 0.1;
/** Enough unmeasured tokens are assumed at a ratio of 1 that a few short steps cannot set the scale. */
const PRIOR_TOKENS = 500;

/**
 * Whether the rough tokens that have come since a recorded reply are few enough to count as they are, which is how Pi
 * counts them. A library row then has its size without the rest of the session.
 */
export function isShortTail(tokens: number, recorded: number): boolean {
  return tokens <= recorded * 0.01;
}

/** The rough tokens of an entry that no edit has changed. */
const UNEDITED = -1;
const OMITTED = -2;

/** A column of at least `length` that starts as `column` does. One that grows gets room to grow more. */
function grown<Column extends Float64Array | Int32Array>(column: Column, length: number, blank: number): Column {
  if (column.length >= length) return column;
  const longer = new (column.constructor as new (length: number) => Column)(length + (length >> 6));
  longer.set(column);
  return (blank === 0 ? longer : longer.fill(blank, column.length)) as Column;
}

function fits(size: number, text: number): boolean {
  return text > 0 && size >= text * PLAUSIBLE.low && size <= text * PLAUSIBLE.high + PLAUSIBLE.framing;
}

export function isMeasured({ prompt, flags }: Skeleton, entry: number): boolean {
  return prompt[entry] > 0 && !(flags[entry] & Flag.unsent);
}

/** What the file's first request held beside its messages. */
function firstOverhead(skeleton: Skeleton): number {
  const first = skeleton.prompt.findIndex(Boolean);
  const before = pathTo(skeleton, first).subarray(0, -1);
  return Math.max((skeleton.prompt[first] ?? 0) - before.reduce((sum, entry) => sum + skeleton.tokens[entry], 0), 0);
}

/**
 * Follows a path and weighs each message in the provider's tokens: by how much it made the next request grow, or else
 * by its length. Each recorded request sets the total right, and changes add to it and take from it.
 */
export class TokenEstimator {
  /** The size of a request after each entry of the path. */
  curve = new Uint32Array();
  /** What a request holds beside its messages: the system prompt and the tools. */
  overhead = 0;
  /** Whether any recorded usage went into these figures. */
  recorded = false;

  #skeleton: Skeleton;
  #path: Int32Array;
  readonly #agent: Agent;
  /** A path whose root lost its parent has lost history that its requests held. The first of them tells how much. */
  #lost: number | undefined;
  #latestRequest = 0;
  /** By entry: its weight as stored, its weight now, and the rough tokens of the edit in force. */
  #stored = new Float64Array();
  #sent = new Float64Array();
  #edited = new Int32Array();
  /** The entries in the context's window, and the place of each id among the first `#indexed` of them. */
  #window: number[] = [];
  #places = new Map<string, number>();
  #indexed = 0;
  /** By entry, 1 if it is in the window at the end of the path. */
  #held: Uint8Array | undefined;
  #hasBoundary = false;
  #sum = 0;
  /** Below 1 if the latest request was smaller than its messages weigh. */
  #scale = 1;
  #learned = { rough: PRIOR_TOKENS, recorded: PRIOR_TOKENS };
  /** The latest measured reply and the messages since, while nothing else has changed. */
  #step: number[] = [];
  /** The rough tokens of the prompts and results among them. */
  #tail = 0;
  /** What `#edited` was at the latest request, for the places in the window where it now differs. */
  readonly #changed = new Map<number, number>();
  #spans: BlockSpan[] = [];
  /** Whether pi-midcompact has written here, and its requests do not show that it is gone. */
  #projects = false;
  /** By entry, what its block sends in its place. The first has the summary's weight. */
  #inBlocks?: Map<number, number>;
  #dropsReasoning = false;
  #unseenSaving: number | undefined = 0;

  constructor(skeleton: Skeleton, path: Int32Array, agent: Agent) {
    this.#skeleton = skeleton;
    this.#path = path;
    this.#agent = agent;
    if (skeleton.flags[path[0]] & Flag.orphan) this.overhead = firstOverhead(skeleton);
    else this.#lost = 0;
    this.#follow();
  }

  /** Goes on along `path` in the same file after it has grown, if that leads through its own. Says whether it did. */
  extend(skeleton: Skeleton, path: Int32Array): boolean {
    const last = this.#path.length - 1;
    if (last < 0 || path[last] !== this.#path[last] || skeleton.flags[path[0]] & Flag.orphan) return false;
    this.#skeleton = skeleton;
    this.#path = path;
    this.#held = this.#inBlocks = undefined;
    this.#follow();
    return true;
  }

  #follow(): void {
    const [{ count }, path, from] = [this.#skeleton, this.#path, this.curve.length];
    this.#stored = grown(this.#stored, count, 0);
    this.#sent = grown(this.#sent, count, 0);
    this.#edited = grown(this.#edited, count, UNEDITED);
    const curve = new Uint32Array(path.length);
    curve.set(this.curve);
    this.curve = curve;
    for (let depth = from; depth < path.length; depth++) {
      this.#take(path[depth], depth);
      this.curve[depth] = Math.round(this.overhead + Math.max(this.#sum - this.#saving(), 0) * this.#scale);
    }
  }

  /** The size of a request at the end of the path. */
  get size(): number {
    return this.curve.at(-1) ?? 0;
  }

  /** Provider tokens for each token of characters ÷ 4, for text that no request has measured. */
  get ratio(): number {
    return this.#textRatio * this.#scale;
  }

  /** Whether no message has changed since the latest recorded request. */
  get isAsRecorded(): boolean {
    return this.#changed.size === 0;
  }

  /** The tokens of an entry of the path as it was stored. */
  storedTokens(entry: number): number {
    return Math.round(this.#stored[entry] * this.#scale);
  }

  /** The tokens of an entry of the path after its edits. */
  sentTokens(entry: number): number {
    return Math.round(this.#sent[entry] * this.#scale);
  }

  /** As `sentTokens`, but none for an entry that a compaction or a block of pi-midcompact has replaced. */
  heldTokens(entry: number): number {
    if (!this.#held) {
      this.#held = new Uint8Array(this.#skeleton.count);
      for (const held of this.#window) this.#held[held] = 1;
    }
    if (!this.#held[entry]) return 0;
    this.#inBlocks ??= new Map(
      this.#projectedBlocks().flatMap(({ entries, weight }) =>
        entries.map((held, at) => [held, at === 0 ? weight : 0]),
      ),
    );
    return Math.round((this.#inBlocks.get(entry) ?? this.#sent[entry]) * this.#scale);
  }

  /** The tokens that an entry would have with content of `rough` tokens in place of its own. */
  editedTokens(entry: number, rough: number, thinks: boolean): number {
    return Math.round(this.#weighEdit(entry, rough, thinks) * this.#scale);
  }

  get #textRatio(): number {
    return this.#learned.recorded / this.#learned.rough;
  }

  #take(entry: number, depth: number): void {
    const skeleton = this.#skeleton;
    const kind = skeleton.kind[entry];
    if (kind < Kind.compaction) {
      const isRecorded = isMeasured(skeleton, entry) && this.#record(skeleton.prompt[entry]);
      this.#window.push(entry);
      if (skeleton.flags[entry] & Flag.droppedThinking) this.#dropsReasoning = true;
      if (isRecorded) this.#tail = 0;
      if (isRecorded) this.#step = [entry];
      else if (this.#step.length > 0 && !(skeleton.flags[entry] & Flag.unsent)) this.#step.push(entry);
      const output = isRecorded ? skeleton.output[entry] / this.#scale : 0;
      return this.#weigh(entry, output > 0 ? output : this.#unmeasured(entry));
    }
    const note = skeleton.notes[entry];
    if (isBoundary(skeleton, entry, this.#agent)) this.#compact(entry, depth);
    else if (note?.type === 'edit' && appliesEdits(this.#agent)) this.#edit(note);
    else if (note?.type === 'deletion' && note.atomic && appliesDeletionRecords(this.#agent)) this.#delete(note.atomic);
    else if (note?.type === 'state' && appliesEdits(this.#agent)) {
      this.#spans = note.spans;
      if (!(skeleton.flags[entry] & Flag.ours)) this.#projects = true;
    } else if (kind !== Kind.model) return;
    this.#step = [];
    this.#unseenSaving = undefined;
  }

  #unmeasured(entry: number): number {
    const { kind, tokens, prompt, output } = this.#skeleton;
    const [reply] = this.#step;
    if (reply === undefined || (kind[entry] !== Kind.user && kind[entry] !== Kind.toolResult))
      return this.#byLength(entry);
    this.#tail += tokens[entry];
    return isShortTail(this.#tail, prompt[reply] + output[reply]) ? tokens[entry] / this.#scale : this.#byLength(entry);
  }

  #byLength(entry: number): number {
    return this.#skeleton.flags[entry] & Flag.unsent ? 0 : this.#skeleton.tokens[entry] * this.#textRatio;
  }

  #weigh(entry: number, weight: number): void {
    this.#stored[entry] = weight;
    if (this.#edited[entry] === UNEDITED) this.#send(entry, weight);
  }

  #send(entry: number, weight: number): void {
    this.#sum += weight - this.#sent[entry];
    this.#sent[entry] = weight;
  }

  /** Sets the total by a request's size. Says whether that size could be believed. */
  #record(size: number): boolean {
    if (size < (this.#sum - this.#saving()) * this.#scale * LEAST_RECORDED_SHARE) return false;
    if (this.#step.length > 0) this.#weighStep(size - this.#skeleton.prompt[this.#step[0]]);
    if (this.#changed.size > 0) {
      for (const reply of this.#repliesLosingReasoning()) this.#weigh(reply, this.#byLength(reply));
      this.#changed.clear();
      this.#unseenSaving = undefined;
    }
    if (this.#projects && size - this.overhead > this.#sum - this.#saving() / 2 && this.#saving() > 0) {
      this.#projects = false;
      this.#unseenSaving = undefined;
    }
    const weight = this.#sum - this.#saving();
    this.#lost ??= Math.max(size - weight - this.overhead, 0);
    // A request that falls by about as much was made by a Pi that resumed without that history.
    if (size < this.#latestRequest - this.#lost / 2) this.#lost = 0;
    this.#latestRequest = size;
    const held = size - this.#lost;
    this.overhead = Math.round(Math.max(held - weight, 0));
    this.#scale = weight > 0 ? (held - this.overhead) / weight : 1;
    this.recorded = true;
    return true;
  }

  /** Shares out what a request added to the one before. A reply's part is its recorded output, where that fits. */
  #weighStep(growth: number): void {
    const { tokens, output, flags } = this.#skeleton;
    const step = this.#step;
    const reply = step[0];
    let rough = 0;
    for (let at = 0; at < step.length; at++) rough += tokens[step[at]];

    const own = output[reply];
    const isSplit = own >= tokens[reply] * PLAUSIBLE.low && fits(growth - own, rough - tokens[reply]);
    if (!isSplit && !fits(growth, rough)) return this.#weigh(reply, this.#byLength(reply));
    const ratio = isSplit ? (growth - own) / (rough - tokens[reply]) : growth / rough;
    for (let at = 0; at < step.length; at++)
      this.#weigh(step[at], isSplit && at === 0 ? own : tokens[step[at]] * ratio);
    // Thinking is often longer than the text that is stored of it.
    const hidesTokens = isSplit && flags[reply] & Flag.thinking;
    this.#learned.rough += hidesTokens ? rough - tokens[reply] : rough;
    this.#learned.recorded += hidesTokens ? growth - own : growth;
  }

  #compact(boundary: number, depth: number): void {
    const { entries } = contextWindow(this.#skeleton, this.#path.subarray(0, depth + 1), this.#agent);
    this.#window = entries.filter((entry) => bearsMessage(this.#skeleton.kind[entry]));
    this.#places = new Map();
    this.#indexed = 0;
    this.#hasBoundary = true;
    this.#lost = 0;
    this.#changed.clear();
    // An Atomic that writes boundaries no longer obeys deletions.
    if (appliesDeletionRecords(this.#agent)) for (const entry of this.#window) this.#sent[entry] = this.#stored[entry];
    this.#weigh(boundary, this.#byLength(boundary));
    this.#sum = this.#window.reduce((sum, entry) => sum + this.#sent[entry], 0);
  }

  #placeOf(id: string): number | undefined {
    for (; this.#indexed < this.#window.length; this.#indexed++) {
      this.#places.set(this.#skeleton.ids.of(this.#window[this.#indexed]), this.#indexed);
    }
    return this.#places.get(id);
  }

  #weighEdit(entry: number, rough: number, thinks: boolean): number {
    const { tokens, flags } = this.#skeleton;
    const stored = this.#stored[entry];
    if (flags[entry] & Flag.unsent) return 0;
    const thought = (flags[entry] & Flag.thinking) !== 0;
    if (rough === tokens[entry] && thinks === thought) return stored;
    const hidesTokens = thought && !(flags[entry] & Flag.plainThinking);
    if (hidesTokens && thinks) return Math.max(stored + (rough - tokens[entry]) * this.#textRatio, 0);
    if (rough > tokens[entry]) return rough * this.#textRatio;
    return hidesTokens ? Math.min(rough * this.#textRatio, stored) : (stored * rough) / (tokens[entry] || 1);
  }

  #edit({ targetId, omits, tokens, thinks }: Omit<Extract<Note, { type: 'edit' }>, 'type'>): void {
    const place = this.#placeOf(targetId);
    if (place === undefined) return;
    const entry = this.#window[place];
    const { kind } = this.#skeleton;
    const isEditable = kind[entry] <= Kind.toolResult || kind[entry] === Kind.customMessage;
    if (!omits && !isEditable) return;
    const weight = omits ? 0 : this.#weighEdit(entry, tokens, thinks);
    const isAsStored = tokens === this.#skeleton.tokens[entry] && weight === this.#stored[entry];
    const edited = omits ? OMITTED : isAsStored ? UNEDITED : tokens;

    const atRequest = this.#changed.get(place) ?? this.#edited[entry];
    if (atRequest === edited) this.#changed.delete(place);
    else this.#changed.set(place, atRequest);
    this.#edited[entry] = edited;
    this.#send(entry, weight);
  }

  /** Atomic records only the total that a deletion took, so what its whole entries leave is spread over the others. */
  #delete({ whole, partial, tokens }: NonNullable<Extract<Note, { type: 'deletion' }>['atomic']>): void {
    if (this.#hasBoundary) return;
    const roughOf = (id: string): number => {
      const entry = this.#window[this.#placeOf(id) ?? -1];
      if (entry === undefined || this.#edited[entry] === OMITTED) return 0;
      return this.#edited[entry] === UNEDITED ? this.#skeleton.tokens[entry] : this.#edited[entry];
    };
    const total = (ids: string[]): number => ids.reduce((sum, id) => sum + roughOf(id), 0);
    const share = Math.min(Math.max((tokens - total(whole)) / (total(partial) || 1), 0), 1);
    for (const targetId of whole) this.#edit({ targetId, omits: true, tokens: 0, thinks: false });
    for (const targetId of partial.filter(roughOf)) {
      this.#edit({ targetId, omits: false, tokens: Math.round(roughOf(targetId) * (1 - share)), thinks: false });
    }
  }

  /** What leaves the request with no edit to say so: reasoning that the provider drops, and pi-midcompact's blocks. */
  #saving(): number {
    if (this.#unseenSaving !== undefined) return this.#unseenSaving;
    let saving = 0;
    for (const reply of this.#repliesLosingReasoning()) saving += this.#stored[reply] - this.#byLength(reply);
    for (const { entries, weight } of this.#projectedBlocks()) {
      saving += entries.reduce((sum, entry) => sum + this.#sent[entry], 0) - weight;
    }
    return (this.#unseenSaving = saving);
  }

  #projectedBlocks(): { entries: number[]; weight: number }[] {
    return (this.#projects ? this.#spans : []).flatMap(({ firstId, lastId, tokens }) => {
      const [first, last] = [this.#placeOf(firstId), this.#placeOf(lastId)];
      const entries = first === undefined || last === undefined ? [] : this.#window.slice(first, last + 1);
      const applies = entries.length > 0 && entries.every((entry) => this.#edited[entry] === UNEDITED);
      return applies ? { entries, weight: tokens * this.#textRatio } : [];
    });
  }

  #repliesLosingReasoning(): number[] {
    if (this.#changed.size === 0 || !this.#dropsReasoning) return [];
    const { flags } = this.#skeleton;
    const loses = (entry: number): boolean =>
      (flags[entry] & Flag.droppedThinking) !== 0 &&
      this.#edited[entry] === UNEDITED &&
      this.#stored[entry] > this.#byLength(entry);
    let first = Infinity;
    for (const place of this.#changed.keys()) first = Math.min(first, place);
    return this.#window.slice(first).filter(loses);
  }
}

/** The sizes of a request before and after the change that `record` closes. */
export function sizesAround(skeleton: Skeleton, record: number, agent: Agent): { before: number; after: number } {
  const path = pathTo(skeleton, record);
  const { curve, size } = new TokenEstimator(skeleton, path, agent);
  return { before: curve[depthBefore(skeleton, path, path.length - 1)] ?? 0, after: size };
}

/** The depth of the last entry before the change that has a line at `depth`. */
export function depthBefore({ batches, flags }: Skeleton, path: Int32Array, depth: number): number {
  const first = batches.findLast((batch) => batch.first <= path[depth] && path[depth] <= batch.last)?.first;
  let before = depth - 1;
  while (first !== undefined && path[before] >= first && !(flags[path[before]] & Flag.copy)) before--;
  return before;
}
