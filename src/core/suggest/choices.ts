import type { Range } from '../change/change.ts';
import { carriedText } from '../midcompact/summary.ts';
import type { DeletionTarget } from '../session/entry.ts';
import { joinCuts, markerLength } from '../trim/cuts.ts';
import { keyOf } from '../trim/texts.ts';
import type { Trim } from '../trim/trim.ts';
import type { Groundwork } from './groundwork.ts';
import type { Passage, Source } from './material.ts';
import type { Step } from './order.ts';
import type { RunningSize } from './running-size.ts';
import type { Stretch } from './stretches.ts';

/** What the user has settled by hand. A suggestion counts it, leaves it alone, and is committed beside it. */
export interface Choices {
  /** Entries that stay as they are. */
  kept?: string[];
  /** Lines that stay, named as a trim names those that go. */
  keptLines?: Trim[];
  trims?: Trim[];
  deletions?: DeletionTarget[];
  ranges?: Range[];
}

/** The choices as they bear on a plan's steps. One that names nothing in the context is passed over. */
export class Settled {
  /** These may lose nothing, and for those in `#stay` no call or block may go. */
  readonly #untouchable = new Set<Source>();
  readonly #stay = new Set<Source>();
  /** By position in a passage's lines. */
  readonly #keptLines = new Map<Passage, Set<number>>();
  readonly #cutLines = new Map<Passage, Set<number>>();
  readonly #deleted = new Set<Passage>();
  readonly #groundwork: Groundwork;
  readonly #size: RunningSize;

  /** Takes from `size` what the choices save. */
  constructor(groundwork: Groundwork, size: RunningSize, choices: Choices) {
    this.#groundwork = groundwork;
    this.#size = size;
    for (const source of groundwork.planning) {
      this.#untouchable.add(source);
      size.removeAllBut(source);
    }
    for (const source of (choices.kept ?? []).flatMap((id) => this.#sourceOf(id) ?? [])) this.#untouchable.add(source);
    for (const lines of choices.keptLines ?? []) this.#mark(this.#keptLines, lines);
    for (const trim of choices.trims ?? []) this.#trim(trim);
    for (const target of choices.deletions ?? []) this.#delete(target);
    for (const range of choices.ranges ?? []) this.#summarise(range);
  }

  allows(step: Step): boolean {
    if (step.kind === 'name') return true;
    if (step.kind === 'stretch') {
      const { passage, from, column } = step.stretch;
      const isKeptLine = column > 0 && this.#keptLines.get(passage)?.has(from);
      return !this.#untouchable.has(passage.source) && !this.#deleted.has(passage) && !isKeptLine;
    }
    if (step.kind === 'blocks') return !this.keeps(step.source);
    if (step.kind === 'call') return !this.keeps(step.call.reply) && !this.keeps(step.call.result);
    return step.replies.every((reply) => !this.keeps(reply) && reply.calls.every(({ result }) => !this.keeps(result)));
  }

  /** Whether the user keeps a source or a part of it. */
  keeps(source: Source): boolean {
    return this.#untouchable.has(source) || this.#stay.has(source);
  }

  keptLinesIn(passage: Passage): ReadonlySet<number> | undefined {
    return this.#keptLines.get(passage);
  }

  /** How many of a stretch's characters are kept or cut already. */
  charsIn({ passage, from, to, chars }: Stretch): number {
    const [kept, cut] = [this.#keptLines.get(passage), this.#cutLines.get(passage)];
    let settled = 0;
    for (let at = from; (kept || cut) && at < to; at++) {
      if (kept?.has(at) || cut?.has(at)) settled += passage.lines[at].length + 1;
    }
    return Math.min(settled, chars);
  }

  #sourceOf(id: string): Source | undefined {
    const { sourcesIn, analysis } = this.#groundwork;
    return sourcesIn[analysis.positions.get(id) ?? -1]?.find(({ item }) => item.id === id);
  }

  #mark(marks: Map<Passage, Set<number>>, lines: Trim): Passage | undefined {
    const passage = this.#sourceOf(lines.entryId)?.passages.find((other) => keyOf(other) === keyOf(lines));
    if (!passage) return undefined;
    const marked = marks.get(passage) ?? new Set();
    for (const { from, to } of lines.cuts)
      for (let at = from - 1; at < Math.min(to, passage.lines.length); at++) marked.add(at);
    marks.set(passage, marked);
    this.#stay.add(passage.source);
    return passage;
  }

  #trim(trim: Trim): void {
    const passage = this.#mark(this.#cutLines, trim);
    if (!passage) return;
    for (const { from, to, column = 0 } of joinCuts(trim.cuts)) {
      const chars = passage.lines.slice(from - 1, to).join('\n').length - column;
      this.#size.resize(passage.source, passage.block, markerLength(passage.setting) - chars);
    }
  }

  #delete(target: DeletionTarget): void {
    const source = this.#sourceOf(target.entryId);
    if (!source) return;
    const { blockChars, storedIndexes = [] } = this.#groundwork.layouts[source.index];
    if (target.kind === 'content_block') this.#remove(source, [storedIndexes.indexOf(target.blockIndex)]);
    else if (source.call) this.#remove(source.call.reply, [source.call.block]);
    else this.#remove(source, [...blockChars.keys()]);
  }

  #remove(source: Source, blocks: number[]): void {
    this.#stay.add(source);
    this.#size.remove(source, blocks);
    for (const passage of source.passages) if (blocks.includes(passage.block)) this.#deleted.add(passage);
    for (const { result } of source.calls.filter(({ block }) => blocks.includes(block))) {
      this.#untouchable.add(result);
      this.#size.removeAllBut(result);
    }
  }

  #summarise({ start, end, topic, summary }: Range): void {
    const { sourcesIn, analysis } = this.#groundwork;
    const [first, last] = [analysis.positions.get(start), analysis.positions.get(end)];
    if (first === undefined || last === undefined) return;
    for (const source of sourcesIn.slice(first, last + 1).flat()) {
      this.#untouchable.add(source);
      if (source.item.message.role !== 'bashExecution') this.#size.removeAllBut(source);
    }
    this.#size.addChars(carriedText({ id: 'c0000', topic, summary }).length);
  }
}
