import { describe } from './describe.ts';
import { asCount, asText, promptTokensOf, stampOf, type BatchStamp, type DeletionRecord, type Entry } from './entry.ts';
import { Ids } from './ids.ts';
import { blankColumns, copyColumns, emptySkeleton, Flag, Kind, noteOf, roomOf, viewColumns } from './skeleton.ts';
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
  #snapshot?: Skeleton;
  #awaited: Set<string>;
  #tangled = false;

  constructor(base = emptySkeleton()) {
    const { count, ids, notes, batches, faults, unlinked } = base;
    this.#rows = {
      ...base,
      ids: ids.copy(count),
      notes: { ...notes },
      batches: [...batches],
      faults: [...faults],
      unlinked: { ...unlinked },
    };
    this.#awaited = new Set(Object.values(unlinked));
  }

  /** Goes on from a skeleton that nothing else will add to, in the room that it has to spare. */
  static owning(base: Skeleton): SkeletonBuilder {
    return new SkeletonBuilder({ ...base, ...viewColumns(base, roomOf(base)) });
  }

  /** Goes on from a skeleton whose parts were read apart, and so do not yet know of each other's ids. */
  static linking(base: Skeleton): SkeletonBuilder {
    const builder = new SkeletonBuilder(base);
    const ids = (builder.#rows.ids = new Ids());
    for (let at = 0; at < base.count; at++) {
      if (ids.find(base.ids.of(at)) >= 0) base.flags[at] |= Flag.repeatedId;
      ids.push(base.ids.of(at));
    }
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

  find(id: string): number {
    return this.#rows.ids.find(id);
  }

  fault(fault: LineFault): void {
    this.#rows.faults.push(fault);
    this.#snapshot = undefined;
  }

  add(entry: Entry, place: Place): void {
    const at = this.#rows.count;
    if (at === this.#rows.parent.length) this.#move(at * 4 + 256);
    const rows = this.#rows;
    const { kind, flags = 0, tokens = 0, usage, note } = describe(entry);
    const parentId = asText(entry.parentId);

    rows.count++;
    rows.parent[at] = rows.ids.is(at - 1, parentId) ? at - 1 : rows.ids.find(parentId);
    const repeated = rows.ids.find(entry.id) >= 0;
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
    if (repeated) rows.flags[at] |= Flag.repeatedId;
    if (repeated || (this.#awaited.size > 0 && this.#awaited.has(entry.id))) this.#tangled = true;
    this.#snapshot = undefined;
  }

  get skeleton(): Skeleton {
    if (this.#tangled) this.#relink();
    const rows = this.#rows;
    return (this.#snapshot ??= { ...rows, ...(rows.count < rows.parent.length && viewColumns(rows, rows.count)) });
  }

  /** Leaves the columns to the snapshots, and goes on in a copy. */
  #move(room: number): void {
    Object.assign(this.#rows, copyColumns(this.#rows, blankColumns(room)));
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
        after: inPi ? (this.#rows.ids.of(at - 1) ?? null) : asText(after) || null,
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
    const [steps, after] = [last - first + 1, rows.ids.of(first - 1) ?? null];
    rows.batches.push({
      id: rows.ids.of(last),
      change: 'commit',
      first,
      last,
      steps,
      complete: true,
      after,
      inPi: true,
    });
  }

  /** Pi looks parents up once the whole file is read, so a later line can become the parent of an earlier one. */
  #relink(): void {
    const rows = this.#rows;
    this.#move(rows.parent.length);
    const { count, ids, parent, flags, unlinked: earlier } = rows;
    const unlinked: Skeleton['unlinked'] = (rows.unlinked = {});
    const hasRepeats = flags.some((bits) => bits & Flag.repeatedId);
    const cut = (at: number, parentId: string, flag: number): void => {
      parent[at] = -1;
      flags[at] |= flag;
      unlinked[at] = parentId;
    };

    for (let at = 0; at < count; at++) {
      if (!hasRepeats && parent[at] >= 0) continue;
      const parentId = earlier[at] ?? ids.of(parent[at]);
      if (!parentId) continue;
      flags[at] &= ~(Flag.orphan | Flag.cycle);
      parent[at] = this.find(parentId);
      if (parent[at] < 0) cut(at, parentId, Flag.orphan);
    }

    const reachedFrom = new Int32Array(count).fill(-1);
    for (let start = count - 1; start >= 0; start--) {
      for (let at = start; at >= 0 && reachedFrom[at] < 0; at = parent[at]) {
        reachedFrom[at] = start;
        if (parent[at] >= 0 && reachedFrom[parent[at]] === start) cut(at, ids.of(parent[at]), Flag.cycle);
      }
    }

    this.#awaited = new Set(Object.values(unlinked));
    this.#tangled = false;
    this.#relinks++;
  }
}
