/** A byte for each character, until one needs two. */
type Chars = Uint8Array | Uint16Array;

/** The characters of ids in a row, and where each id ends. */
export interface PackedIds {
  chars: Chars;
  ends: Uint32Array;
}

/** Unknown to whoever writes a file, so that none can fill one chain of the table. */
const SEED = (Math.random() * 2 ** 32) | 0;

const hashWith = (hash: number, char: number): number => Math.imul(hash ^ char, 0x9e3779b1);

function filledFrom<List extends Chars | Uint32Array>(start: Chars | Uint32Array, longer: List): List {
  longer.set(start);
  return longer;
}

/**
 * The ids of a session's entries, by position. They stay packed, since making a string of each and a `Map` of them all
 * takes longer than the rest of opening a large session.
 */
export class Ids {
  #chars: Chars;
  #ends: Uint32Array;
  #length: number;
  /** A hash table of the first `#indexed` ids. Each chain starts at its latest, and holds positions plus 1. */
  #heads = new Int32Array();
  #next = new Int32Array();
  #indexed = 0;

  /** It never writes to the arrays that it is given. */
  constructor({ chars, ends }: PackedIds = { chars: new Uint8Array(), ends: new Uint32Array() }) {
    this.#chars = chars;
    this.#ends = ends;
    this.#length = ends.length;
  }

  get length(): number {
    return this.#length;
  }

  /** Like an array, it gives nothing for a position that it does not have. */
  of(entry: number): string {
    if (!(entry >= 0 && entry < this.#length)) return undefined as unknown as string;
    let id = '';
    for (let at = this.#startOf(entry); at < this.#ends[entry]; at++) id += String.fromCharCode(this.#chars[at]);
    return id;
  }

  is(entry: number, id: string): boolean {
    const start = this.#startOf(entry);
    if (this.#ends[entry] - start !== id.length) return false;
    for (let at = 0; at < id.length; at++) if (this.#chars[start + at] !== id.charCodeAt(at)) return false;
    return true;
  }

  /** The position of an id, or -1. Of repeated ids the last wins, as in Pi. */
  find(id: string, upTo = Infinity): number {
    if (this.#indexed < this.#length) this.#index();
    let hash = SEED;
    for (let at = 0; at < id.length; at++) hash = hashWith(hash, id.charCodeAt(at));
    let link = this.#heads[this.#chainOf(hash)] ?? 0;
    while (link > 0 && (link - 1 > upTo || !this.is(link - 1, id))) link = this.#next[link - 1];
    return link - 1;
  }

  push(id: string): void {
    const start = this.#startOf(this.#length);
    const end = start + id.length;
    const Width = this.#chars instanceof Uint16Array || /[\u0100-\uffff]/.test(id) ? Uint16Array : Uint8Array;
    if (end > this.#chars.length || !(this.#chars instanceof Width)) {
      this.#chars = filledFrom(this.#chars.subarray(0, start), new Width(4 * end));
    }
    if (this.#length === this.#ends.length) this.#ends = filledFrom(this.#ends, new Uint32Array(4 * this.#length + 4));
    for (let at = 0; at < id.length; at++) this.#chars[start + at] = id.charCodeAt(at);
    this.#ends[this.#length++] = end;
  }

  slice(from = 0, to = this.#length): string[] {
    return Array.from({ length: to - from }, (_, at) => this.of(from + at));
  }

  /** The first `count`, to be added to apart from these. */
  copy(count: number): Ids {
    return new Ids({ chars: this.#chars.subarray(0, this.#startOf(count)), ends: this.#ends.subarray(0, count) });
  }

  pack(from: number, to: number): PackedIds {
    const start = this.#startOf(from);
    const ends = this.#ends.slice(from, to);
    return {
      chars: this.#chars.slice(start, this.#startOf(to)),
      ends: from > 0 ? ends.map((end) => end - start) : ends,
    };
  }

  #startOf(entry: number): number {
    return entry > 0 ? this.#ends[entry - 1] : 0;
  }

  #chainOf(hash: number): number {
    return (hash ^ (hash >>> 15)) & (this.#heads.length - 1);
  }

  #index(): void {
    if (this.#length > this.#heads.length) {
      const size = 2 ** Math.ceil(Math.log2(this.#length + 1));
      [this.#heads, this.#next, this.#indexed] = [new Int32Array(size), new Int32Array(size), 0];
    }
    const [chars, ends] = [this.#chars, this.#ends];
    for (let entry = this.#indexed; entry < this.#length; entry++) {
      let hash = SEED;
      for (let at = this.#startOf(entry); at < ends[entry]; at++) hash = hashWith(hash, chars[at]);
      const chain = this.#chainOf(hash);
      this.#next[entry] = this.#heads[chain];
      this.#heads[chain] = entry + 1;
    }
    this.#indexed = this.#length;
  }
}
