import { describe } from './describe.ts';
import { asCount, asText, promptTokensOf, stampOf, type BatchStamp, type DeletionRecord, type Entry } from './entry.ts';
import { emptySkeleton, Flag, Kind, mapColumns, noteOf, resizeColumns } from './skeleton.ts';
import type { LineFault, Skeleton } from './skeleton.ts';
import { subjectOf } from './batch-subject.ts';

/** Where a line is in its file. Lines count from 1, and `length` leaves out the line feed. */
export interface Place {
  line: number;
  offset: number;
  length: number;
}

/** The lines that the extension's batches hold. */
const WRITTEN_IN_PI = new Set<number>([Kind.contextEdit, Kind.sizeReply, Kind.deletion, Kind.state, Kind.marker]);

/** Grows a skeleton one entry at a time. Earlier snapshots stay valid. */
export class SkeletonBuilder {
  #relinks = 0;
  #rows: Skeleton;
  #positions?: Map<string, number>;
  #snapshot?: Skeleton;
  #awaited: Set<string>;
  #tangled = false;

  constructor(base = emptySkeleton()) {
    const { count, ids, notes, batches, faults, unlinked } = base;
    this.#rows = {
      ...base,
      ids: ids.slice(0, count),
      notes: { ...notes },
      batches: [...batches],
      faults: [...faults],
      unlinked: { ...unlinked },
    };
    this.#awaited = new Set(Object.values(unlinked));
  }

  /** Goes on from a skeleton whose parts were read apart, and so do not yet know of each other's ids. */
  static linking(base: Skeleton): SkeletonBuilder {
    const builder = new SkeletonBuilder(base);
    const positions = (builder.#positions = new Map<string, number>());
    base.ids.forEach((id, at) => {
      if (positions.size === positions.set(id, at).size) base.flags[at] |= Flag.repeatedId;
    });
    builder.#tangled = true;
    return builder;
  }

  /** How often entries already handed out got another parent, which only damage causes. */
  get relinks(): number {
    if (this.#tangled) this.#relink();
    return this.#relinks;
  }

  get count(): number {
    return this.#rows.count;
  }

  /** The position of an id, or -1. Of repeated ids the last wins, as in Pi. */
  find(id: string): number {
    return this.#positionsById().get(id) ?? -1;
  }

  fault(fault: LineFault): void {
    this.#rows.faults.push(fault);
    this.#snapshot = undefined;
  }

  add(entry: Entry, place: Place): void {
    const positions = this.#positionsById();
    const at = this.#rows.count;
    if (at === this.#rows.parent.length)
      Object.assign(this.#rows, resizeColumns(this.#rows, Math.ceil(at * 1.5) + 256));
    const rows = this.#rows;
    const { kind, flags = 0, tokens = 0, usage, note } = describe(entry);
    const parentId = asText(entry.parentId);

    rows.count++;
    rows.parent[at] = parentId === rows.ids[at - 1] ? at - 1 : (positions.get(parentId) ?? -1);
    rows.ids.push(entry.id);
    rows.kind[at] = kind;
    rows.flags[at] = flags;
    rows.time[at] = Date.parse(asText(entry.timestamp)) || 0;
    rows.tokens[at] = tokens;
    rows.line[at] = place.line;
    rows.offset[at] = place.offset;
    rows.length[at] = place.length;
    if (note) rows.notes[at] = note;
    if (usage && !entry.coppice?.copyOf) {
      rows.cost[at] = asCount(usage.cost?.total);
      rows.cachedCost[at] = asCount(usage.cost?.cacheRead);
      rows.outputCost[at] = asCount(usage.cost?.output);
    }
    if (usage && kind === Kind.assistant) {
      rows.prompt[at] = promptTokensOf(usage);
      rows.output[at] = asCount(usage.output);
      rows.cached[at] = asCount(usage.cacheRead);
    }
    if (kind >= Kind.contextEdit || entry.coppice) this.#joinBatch(at, entry);

    if (parentId && rows.parent[at] < 0) {
      rows.flags[at] |= Flag.orphan;
      rows.unlinked[at] = parentId;
      this.#awaited.add(parentId);
    }
    const repeated = positions.size === positions.set(entry.id, at).size;
    if (repeated) rows.flags[at] |= Flag.repeatedId;
    if (repeated || (this.#awaited.size > 0 && this.#awaited.has(entry.id))) this.#tangled = true;
    this.#snapshot = undefined;
  }

  get skeleton(): Skeleton {
    if (this.#tangled) this.#relink();
    const rows = this.#rows;
    return (this.#snapshot ??= { ...rows, ...mapColumns((name) => rows[name].subarray(0, rows.count)) });
  }

  #positionsById(): Map<string, number> {
    if (!this.#positions) {
      const positions = (this.#positions = new Map<string, number>());
      this.#rows.ids.forEach((id, at) => positions.set(id, at));
    }
    return this.#positions;
  }

  #joinBatch(at: number, entry: Entry): void {
    const { kind, parent, batches } = this.#rows;
    const open = batches.at(-1);
    const stamp = stampOf(entry);
    if (stamp) return this.#stamp(at, stamp, !entry.coppice);
    if (open?.inPi && !open.complete && parent[at] === open.last && WRITTEN_IN_PI.has(kind[at])) {
      this.#stamp(at, { version: 1, batch: open.id, step: at - open.first }, true);
    } else if (kind[at] === Kind.deletion && entry.type === 'custom') {
      this.#adoptUnstamped(at, entry.data as DeletionRecord);
    }
  }

  #stamp(at: number, { batch: id, step, steps, after, change, settles, copyOf }: BatchStamp, inPi: boolean): void {
    const { flags, batches } = this.#rows;
    flags[at] |= copyOf ? Flag.ours | Flag.copy : Flag.ours;
    const open = batches.at(-1);
    if (step === 0) {
      const batch = { id: asText(id), change: asText(change?.kind), first: at, last: at, complete: steps === 1 };
      batches.push({
        ...subjectOf(change),
        ...batch,
        steps: asCount(steps),
        after: inPi ? (this.#rows.ids[at - 1] ?? null) : asText(after) || null,
        settles: asText(settles) || undefined,
        inPi: inPi || undefined,
      });
    } else if (open?.id === id && !open.complete) {
      batches[batches.length - 1] = { ...open, last: at, complete: step + 1 === open.steps };
    }
  }

  /** The extension of 0.1.0 stamped nothing. Its batch is a record and, just before it, an edit for each target. */
  #adoptUnstamped(last: number, { deletedTargets }: DeletionRecord): void {
    const rows = this.#rows;
    const targets = new Set(deletedTargets.map((target) => target?.entryId));
    let first = last;
    while (rows.parent[first] === first - 1 && targets.delete(noteOf(rows, first - 1, 'edit')?.targetId ?? '')) first--;
    for (let at = first; at <= last; at++) rows.flags[at] |= Flag.ours;
    const [steps, after] = [last - first + 1, rows.ids[first - 1] ?? null];
    rows.batches.push({ id: rows.ids[last], change: 'commit', first, last, steps, complete: true, after, inPi: true });
  }

  /** Pi looks parents up once the whole file is read, so a later line can become the parent of an earlier one. */
  #relink(): void {
    const rows = Object.assign(this.#rows, { parent: this.#rows.parent.slice(), flags: this.#rows.flags.slice() });
    const { count, ids, parent, flags, unlinked: earlier } = rows;
    const unlinked: Skeleton['unlinked'] = (rows.unlinked = {});
    const hasRepeats = this.#positionsById().size < count;
    const cut = (at: number, parentId: string, flag: number): void => {
      parent[at] = -1;
      flags[at] |= flag;
      unlinked[at] = parentId;
    };

    for (let at = 0; at < count; at++) {
      if (!hasRepeats && parent[at] >= 0) continue;
      const parentId = earlier[at] ?? ids[parent[at]];
      if (!parentId) continue;
      flags[at] &= ~(Flag.orphan | Flag.cycle);
      parent[at] = this.find(parentId);
      if (parent[at] < 0) cut(at, parentId, Flag.orphan);
    }

    const reachedFrom = new Int32Array(count).fill(-1);
    for (let start = count - 1; start >= 0; start--) {
      for (let at = start; at >= 0 && reachedFrom[at] < 0; at = parent[at]) {
        reachedFrom[at] = start;
        if (parent[at] >= 0 && reachedFrom[parent[at]] === start) cut(at, ids[parent[at]], Flag.cycle);
      }
    }

    this.#awaited = new Set(Object.values(unlinked));
    this.#tangled = false;
    this.#relinks++;
  }
}
