import type { Bounds } from '../change/ranges.ts';
import { markerLength, NAMES_LEAD } from '../trim/cuts.ts';
import type { Groundwork } from './groundwork.ts';
import type { Call, Passage, Source } from './material.ts';
import type { Name } from './names.ts';
import type { Step } from './order.ts';
import { RunningSize } from './running-size.ts';
import type { Stretch } from './stretches.ts';

/** Fewer exchanges than this take less room trimmed than a summary would. */
const SHORTEST_RUN = 4;
/** About what a summary takes beside the prose that it repeats. */
const SUMMARY_CHARS = 190;

interface Run extends Bounds {
  /** Of its cheapest call. */
  carrierTokens: number;
}

/** What a plan has taken so far. */
export class PlanInProgress {
  readonly size: RunningSize;
  /** By the index of a stretch. */
  readonly cut: Uint8Array;
  /** The blocks given up in each source, and those that do leave it. */
  readonly givenUp = new Map<Source, Set<number>>();
  readonly removed = new Map<Source, ReadonlySet<number>>();
  /** By atom. */
  readonly summarised: Uint8Array;

  readonly #groundwork: Groundwork;
  readonly #spent: Uint8Array;
  /** Each summarised run, by its first atom and by its last. */
  readonly #runs = new Map<number, Run>();
  readonly #callsGivenUp = new Map<Source, number>();
  /** By the index of a name. */
  readonly #holders: Int32Array;
  readonly #forgotten: Uint8Array;
  readonly #namesListed = new Map<Passage, number>();

  constructor(groundwork: Groundwork) {
    this.#groundwork = groundwork;
    this.size = new RunningSize(groundwork);
    this.cut = new Uint8Array(groundwork.survey.stretches.length);
    this.summarised = new Uint8Array(groundwork.sourcesIn.length);
    this.#spent = new Uint8Array(groundwork.sourcesIn.length);
    this.#holders = groundwork.holders.slice();
    this.#forgotten = new Uint8Array(groundwork.holders.length);
  }

  /** Whether the marker at a name's home lists it: it is still worth that, and nothing else holds it. */
  lists({ index }: Name): boolean {
    return this.#holders[index] === 0 && !this.#forgotten[index];
  }

  /** The prose that a source still has. */
  proseOf(source: Source): Passage[] {
    const givenUp = this.givenUp.get(source);
    return source.passages.filter(({ kind, block, text }) => kind === 'prose' && !givenUp?.has(block) && text.trim());
  }

  /** `settled` is how many of a stretch's characters the user has kept or cut already. */
  take(step: Step, settled = 0): void {
    if (step.kind === 'stretch') this.#cutStretch(step.stretch, settled);
    else if (step.kind === 'name') this.#forget(step.name);
    else if (step.kind === 'blocks') this.#giveUp(step.source, step.blocks);
    else if (step.kind === 'call') this.#giveUpCall(step.call);
    else
      for (const reply of step.replies)
        this.#remove(reply, new Set(this.#groundwork.layouts[reply.index].blockChars.keys()));
  }

  #giveUp(source: Source, blocks: number[]): void {
    const givenUp = this.givenUp.get(source) ?? new Set();
    for (const block of blocks) givenUp.add(block);
    this.givenUp.set(source, givenUp);
    if (this.summarised[source.atom]) this.#leaveProse(source);
    else this.#remove(source, this.#groundwork.leaving(source, givenUp));
  }

  #remove(source: Source, leaving: ReadonlySet<number>): void {
    const before = this.removed.get(source);
    if (leaving.size <= (before?.size ?? 0)) return;
    this.removed.set(source, leaving);
    this.size.remove(source, leaving);
    for (const { block, result } of source.calls) {
      if (leaving.has(block) && !before?.has(block)) this.size.removeAllBut(result);
    }
  }

  #cutStretch(stretch: Stretch, settled: number): void {
    const { passage, index } = stretch;
    const { stretches } = this.#groundwork.survey;
    const joins = (at: number): number => (this.cut[at] && stretches[at].passage === passage ? 1 : 0);
    const markers = 1 - joins(index - 1) - joins(index + 1);
    this.cut[index] = 1;
    this.size.resize(passage.source, passage.block, markers * markerLength(passage.setting) - stretch.chars + settled);
    this.#release(stretch);
  }

  #release({ index }: Stretch): void {
    const { listableIn, survey } = this.#groundwork;
    for (const name of listableIn[index]) {
      if (--this.#holders[name] === 0 && !this.#forgotten[name]) this.#resizeList(survey.names.all[name], 1);
    }
  }

  #forget(name: Name): void {
    if (this.lists(name)) this.#resizeList(name, -1);
    this.#forgotten[name.index] = 1;
  }

  #resizeList(name: Name, change: 1 | -1): void {
    const { passage } = this.#groundwork.survey.worths.names[name.index].home;
    const count = this.#namesListed.get(passage) ?? 0;
    const lead = Math.min(count, count + change) === 0 ? NAMES_LEAD.length : 0;
    this.#namesListed.set(passage, count + change);
    this.size.resize(passage.source, passage.block, change * (name.text.length + 1 + lead));
  }

  #giveUpCall({ reply, block, passages }: Call): void {
    for (const passage of passages) {
      for (const stretch of this.#groundwork.survey.stretchesIn(passage))
        if (!this.cut[stretch.index]) this.#release(stretch);
    }
    this.#giveUp(reply, [block]);
    const count = (this.#callsGivenUp.get(reply) ?? 0) + 1;
    this.#callsGivenUp.set(reply, count);
    if (count === reply.calls.length && this.#groundwork.canSummarise[reply.atom]) this.#spend(reply.atom);
  }

  /** An atom with no call left joins its like on both sides, and a run that is long enough becomes one summary. */
  #spend(atom: number): void {
    const { sourcesIn } = this.#groundwork;
    this.#spent[atom] = 1;
    let [first, last] = [atom, atom];
    while (this.#spent[first - 1] && !this.summarised[first - 1]) first--;
    while (this.#spent[last + 1] && !this.summarised[last + 1]) last++;
    const [earlier, later] = [this.#runs.get(first - 1), this.#runs.get(last + 1)];
    if (!earlier && !later && last - first + 1 < SHORTEST_RUN) return;

    const run = {
      first: earlier?.first ?? first,
      last: later?.last ?? last,
      carrierTokens: Math.min(earlier?.carrierTokens ?? Infinity, later?.carrierTokens ?? Infinity),
    };
    for (let at = first; at <= last; at++)
      run.carrierTokens = Math.min(run.carrierTokens, this.#groundwork.carrierTokens(at));
    this.#runs.set(run.first, run).set(run.last, run);
    this.size.tokens += this.#tokensOf(run) - this.#tokensOf(earlier) - this.#tokensOf(later);
    this.summarised.fill(1, first, last + 1);
    for (const source of sourcesIn.slice(first, last + 1).flat()) this.#leaveProse(source);
  }

  #tokensOf(run: Run | undefined): number {
    if (!run) return 0;
    const { analysis, precedesCall } = this.#groundwork;
    return (SUMMARY_CHARS / 4) * analysis.estimator.ratio + (precedesCall[run.last] ? run.carrierTokens : 0);
  }

  #leaveProse(source: Source): void {
    this.size.removeAllBut(
      source,
      this.proseOf(source).map(({ block }) => block),
    );
  }
}
