/** Ids in a row, and where each ends. */
export interface PackedIds {
  text: string;
  ends: Uint32Array;
}

/** Unknown to whoever writes a file, so that none can fill one chain of the table. */
const SEED = (Math.random() * 2 ** 32) | 0;

function hashOf(text: string, start: number, end: number): number {
  let hash = SEED;
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x9e3779b1);
  return hash ^ (hash >>> 15);
}

/**
 * The ids of a session's entries, by position. Those that came packed stay so, since making a string of each and a
 * `Map` of them all takes longer than the rest of opening a large session.
 */
export class Ids {
  readonly #text: string;
  readonly #ends: Uint32Array;
  #added: string[] = [];
  /** A hash table of the first `#indexed` ids. Each chain starts at its latest, and holds positions plus 1. */
  #heads = new Int32Array();
  #next = new Int32Array();
  #indexed = 0;

  constructor({ text, ends }: PackedIds = { text: '', ends: new Uint32Array() }) {
    this.#text = text;
    this.#ends = ends;
  }

  get length(): number {
    return this.#ends.length + this.#added.length;
  }

  /** Like an array, it gives nothing for a position that it does not have. */
  of(entry: number): string {
    const ends = this.#ends;
    if (!(entry >= 0 && entry < ends.length)) return this.#added[entry - ends.length];
    return this.#text.slice(entry > 0 ? ends[entry - 1] : 0, ends[entry]);
  }

  /** The position of an id, or -1. Of repeated ids the last wins, as in Pi. */
  find(id: string, upTo = Infinity): number {
    if (this.#indexed < this.length) this.#index();
    let link = this.#heads[hashOf(id, 0, id.length) & (this.#heads.length - 1)] ?? 0;
    while (link > 0 && (link - 1 > upTo || this.of(link - 1) !== id)) link = this.#next[link - 1];
    return link - 1;
  }

  push(id: string): void {
    this.#added.push(id);
  }

  slice(from = 0, to = this.length): string[] {
    return Array.from({ length: to - from }, (_, at) => this.of(from + at));
  }

  /** The first `count`, which is no fewer than came packed, to be added to apart from these. */
  copy(count: number): Ids {
    const copy = new Ids({ text: this.#text, ends: this.#ends });
    copy.#added = this.#added.slice(0, count - this.#ends.length);
    return copy;
  }

  pack(from: number, to: number): PackedIds {
    const kept = from === 0 ? this.#ends.length : 0;
    const others = this.slice(from + kept, to);
    const start = kept > 0 ? this.#text : '';
    const ends = new Uint32Array(to - from);
    ends.set(this.#ends.subarray(0, kept));
    for (let at = 0, end = start.length; at < others.length; at++) ends[kept + at] = end += others[at].length;
    return { text: start + others.join(''), ends };
  }

  #index(): void {
    const { length } = this;
    if (length > this.#heads.length) {
      const size = 2 ** Math.ceil(Math.log2(length + 1));
      [this.#heads, this.#next, this.#indexed] = [new Int32Array(size), new Int32Array(size), 0];
    }
    const ends = this.#ends;
    let entry = this.#indexed;
    for (; entry < ends.length; entry++)
      this.#link(entry, hashOf(this.#text, entry > 0 ? ends[entry - 1] : 0, ends[entry]));
    for (; entry < length; entry++) {
      const id = this.#added[entry - ends.length];
      this.#link(entry, hashOf(id, 0, id.length));
    }
    this.#indexed = length;
  }

  #link(entry: number, hash: number): void {
    const chain = hash & (this.#heads.length - 1);
    this.#next[entry] = this.#heads[chain];
    this.#heads[chain] = entry + 1;
  }
}
