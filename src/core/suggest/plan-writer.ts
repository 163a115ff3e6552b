import type { Range } from '../change/change.ts';
import type { Bounds } from '../change/ranges.ts';
import { sumOf } from '../figures.ts';
import type { Phrase } from '../phrase.ts';
import type { DeletionTarget } from '../session/entry.ts';
import { markerIn, type LineCut } from '../trim/cuts.ts';
import type { Trim } from '../trim/trim.ts';
import type { Settled } from './choices.ts';
import type { Groundwork } from './groundwork.ts';
import { callsMarkerOf, ledgerOf, topicOf } from './ledger.ts';
import type { Passage, Source } from './material.ts';
import { spellingIn } from './names.ts';
import { reasonFor, REASONS } from './reasons.ts';
import type { PlanInProgress } from './plan-in-progress.ts';
import type { Stretch } from './stretches.ts';

export interface Explained {
  reason: Phrase;
  /** How much it is worth a look, from 0 to 1: what the model may miss of it, beside the plan's other changes. */
  attention: number;
}

export type SuggestedRange = Explained & Bounds & Range;

export interface Changes {
  trims: (Trim & Explained)[];
  deletions: (DeletionTarget & Explained)[];
  ranges: SuggestedRange[];
}

/** Puts what was taken in the terms of a plan. */
export class PlanWriter {
  readonly #groundwork: Groundwork;
  readonly #progress: PlanInProgress;
  readonly #settled: Settled;
  readonly #changes: Changes = { trims: [], deletions: [], ranges: [] };

  constructor(groundwork: Groundwork, progress: PlanInProgress, settled: Settled) {
    this.#groundwork = groundwork;
    this.#progress = progress;
    this.#settled = settled;
  }

  write(): Changes {
    const { sourcesIn } = this.#groundwork;
    const { summarised } = this.#progress;
    for (let first = 0, last = 0; first < sourcesIn.length; first = ++last) {
      while (summarised[last] && summarised[last + 1]) last++;
      if (summarised[first]) this.#summarise(first, last);
      else for (const source of sourcesIn[first]) this.#shorten(source);
    }

    const { trims, deletions, ranges } = this.#changes;
    const all = [...trims, ...deletions, ...ranges];
    const isGrave = ({ reason }: Explained): boolean => reason === REASONS.prose || reason === REASONS.latest;
    const most = all.reduce((max, { attention }) => Math.max(max, attention), Number.MIN_VALUE);
    for (const change of all) change.attention = isGrave(change) ? 1 : Math.round((90 * change.attention) / most) / 100;
    return this.#changes;
  }

  #lossOf(stretches: Stretch[]): number {
    return sumOf(stretches, ({ index, chars }) => this.#groundwork.survey.worths.stretches[index] * chars);
  }

  #explain(passage: Passage, stretches: Stretch[]): Explained {
    const total = { fresh: 0, repeated: 0, outdated: 0, alike: 0 };
    for (const { index, chars } of stretches) {
      const { fresh, repeated, outdated, alike } = this.#groundwork.survey.worths.novelties[index];
      total.fresh += fresh * chars;
      total.repeated += repeated * chars;
      total.outdated += outdated * chars;
      total.alike += alike * chars;
    }
    return { reason: reasonFor(passage, total), attention: this.#lossOf(stretches) };
  }

  #stretchesOf(passages: Passage[]): Stretch[] {
    return passages.flatMap(this.#groundwork.survey.stretchesIn);
  }

  #summarise(first: number, last: number): void {
    const sources = this.#groundwork.sourcesIn.slice(first, last + 1).flat();
    const calls = sources.flatMap((source) => source.calls);
    const prose = sources.flatMap((source) => this.#progress.proseOf(source));
    const said = sumOf(
      sources,
      ({ passages }) => passages.filter(({ kind, text }) => kind === 'prose' && text.trim()).length,
    );
    const ledger = ledgerOf(calls);
    this.#changes.ranges.push({
      first,
      last,
      start: sources[0].item.id,
      end: this.#groundwork.sourcesIn[last][0].item.id,
      topic: topicOf(ledger),
      summary: [...prose.map(({ text }) => text), callsMarkerOf(calls.length, ledger)].join('\n'),
      keepsCall: this.#groundwork.precedesCall[last],
      reason: prose.length < said ? REASONS.prose : REASONS.summary,
      attention: sumOf(calls, ({ passages }) => this.#lossOf(this.#stretchesOf(passages))),
    });
  }

  #shorten(source: Source): void {
    const { removed } = this.#progress;
    const { call, item } = source;
    if (call && removed.get(call.reply)?.has(call.block)) {
      const passage = source.passages.at(0);
      const explained = passage
        ? this.#explain(passage, this.#stretchesOf(call.passages))
        : { reason: REASONS.image, attention: 0 };
      this.#changes.deletions.push({ kind: 'entry', entryId: item.id, ...explained });
      return;
    }
    const gone = removed.get(source);
    if (gone) this.#deleteBlocks(source, gone);
    for (const passage of source.passages) if (!gone?.has(passage.block)) this.#trim(passage);
  }

  /** A call goes with its result, and a reply with the last of its calls if it has nothing else to say. */
  #deleteBlocks(source: Source, gone: ReadonlySet<number>): void {
    const { item, calls, passages, index } = source;
    const { thinking, blockChars, storedIndexes = [] } = this.#groundwork.layouts[index];
    const others = [...gone].filter((block) => !calls.some((call) => call.block === block)).sort((a, b) => a - b);
    const reasonOf = (block: number): Phrase | undefined => {
      if (thinking.includes(block)) return REASONS.thinking;
      const passage = passages.find((other) => other.block === block);
      return passage ? (passage.text.trim() ? REASONS.prose : undefined) : REASONS.image;
    };
    if (gone.size < blockChars.length) {
      for (const block of others) {
        const reason = reasonOf(block);
        const target = { kind: 'content_block', entryId: item.id, blockIndex: storedIndexes[block] } as const;
        if (reason) this.#changes.deletions.push({ ...target, reason, attention: 0 });
      }
    } else if (others.length > 0) {
      const reason = others.map(reasonOf).includes(REASONS.prose) ? REASONS.prose : REASONS.thinking;
      this.#changes.deletions.push({ kind: 'entry', entryId: item.id, reason, attention: 0 });
    }
  }

  #trim(passage: Passage): void {
    const { source, block, argument, text, lines } = passage;
    const taken = this.#groundwork.survey.stretchesIn(passage).filter(({ index }) => this.#progress.cut[index]);
    if (taken.length === 0) return;
    const cuts = this.#cutsOf(passage, taken).filter(({ from, to, names = [] }) => {
      const earlier = from === to ? markerIn(lines[from - 1]) : undefined;
      return earlier?.unit !== 'line' || names.length < earlier.names.length;
    });
    if (cuts.length === 0) return;
    const address = { entryId: source.item.id, block, ...(argument && { argument }) };
    this.#changes.trims.push({ ...address, length: text.length, cuts, ...this.#explain(passage, taken) });
  }

  #cutsOf(passage: Passage, taken: Stretch[]): LineCut[] {
    const kept = this.#settled.keptLinesIn(passage);
    const cuts: LineCut[] = [];
    for (const stretch of taken) {
      const { column } = stretch;
      for (let line = stretch.from + 1; line <= stretch.to; line++) {
        const last = cuts.at(-1);
        if (kept?.has(line - 1) || last?.to === line) continue;
        if (last && !last.column && !column && last.to === line - 1) last.to = line;
        else cuts.push(column ? { from: line, to: line, column } : { from: line, to: line });
      }
      const last = cuts.at(-1);
      if (!last || this.#settled.charsIn(stretch) > 0) continue;
      for (const name of this.#groundwork.homeOf.get(stretch) ?? []) {
        if (this.#progress.lists(name)) (last.names ??= []).push(spellingIn(stretch, name));
      }
    }
    return cuts;
  }
}
