import { sumOf } from '../figures.ts';
import { staleReasoningOf } from '../session/providers.ts';
import type { Groundwork } from './groundwork.ts';
import type { Source } from './material.ts';

interface Changed {
  /** The characters of each block, and of all that stay. */
  blocks: number[];
  chars: number;
  removed: ReadonlySet<number>;
}

/** The size of a request, kept up to date as a plan takes things from it. */
export class RunningSize {
  tokens: number;
  /** What left with no step to ask for it: reasoning that a change before it made stale. */
  staleTokens = 0;
  readonly #groundwork: Groundwork;
  readonly #tokens: number[];
  readonly #changed: (Changed | undefined)[];
  #firstChanged: number;

  constructor(groundwork: Groundwork) {
    this.#groundwork = groundwork;
    this.#tokens = groundwork.layouts.map(({ tokens }) => tokens);
    this.#changed = this.#tokens.map(() => undefined);
    this.#firstChanged = this.#tokens.length;
    this.tokens = groundwork.analysis.size;
  }

  tokensOf(source: Source): number {
    return this.#tokens[source.index];
  }

  byEntry(): Record<string, number> {
    const changed = this.#groundwork.survey.sources.filter(({ index }) => this.#changed[index]);
    return Object.fromEntries(changed.map(({ item, index }) => [item.id, this.#tokens[index]]));
  }

  addChars(chars: number): void {
    this.tokens += (chars / 4) * this.#groundwork.analysis.estimator.ratio;
  }

  resize(source: Source, block: number, chars: number): void {
    const state = this.#stateOf(source);
    state.blocks[block] += chars;
    if (!state.removed.has(block)) state.chars += chars;
    this.#settle(source, state);
  }

  remove(source: Source, blocks: Iterable<number>): void {
    const state = this.#stateOf(source);
    state.removed = new Set([...state.removed, ...blocks]);
    state.chars = state.blocks.reduce((sum, chars, block) => (state.removed.has(block) ? sum : sum + chars), 0);
    this.#settle(source, state);
  }

  removeAllBut(source: Source, staying: number[] = []): void {
    const all = [...this.#groundwork.layouts[source.index].blockChars.keys()];
    this.remove(
      source,
      all.filter((block) => !staying.includes(block)),
    );
  }

  #stateOf({ index }: Source): Changed {
    const blocks = this.#changed[index]?.blocks ?? [...this.#groundwork.layouts[index].blockChars];
    return (this.#changed[index] ??= { blocks, chars: sumOf(blocks, (chars) => chars), removed: new Set() });
  }

  #settle(source: Source, { chars, removed }: Changed): void {
    const { index, item } = source;
    const thinks = this.#groundwork.layouts[index].thinking.some((block) => !removed.has(block));
    const tokens =
      chars > 0 ? this.#groundwork.analysis.estimator.editedTokens(item.entry, Math.ceil(chars / 4), thinks) : 0;
    this.#set(index, tokens);
    if (index < this.#firstChanged) this.#dropStaleReasoning(index);
  }

  #set(index: number, tokens: number): void {
    this.tokens += tokens - this.#tokens[index];
    this.#tokens[index] = tokens;
  }

  #dropStaleReasoning(first: number): void {
    const { survey, layouts, analysis } = this.#groundwork;
    const later = survey.sources.slice(first + 1, this.#firstChanged + 1);
    const before = this.tokens;
    this.#firstChanged = first;
    for (const source of later) {
      const { thinking, blockChars } = layouts[source.index];
      const { message } = source.item;
      const stale = thinking.length > 0 && message.role === 'assistant' && staleReasoningOf(message.model ?? '');
      if (stale === 'refused') this.remove(source, thinking);
      if (stale !== 'dropped' || this.#changed[source.index]) continue;
      const byLength = (sumOf(blockChars, (chars) => chars) / 4) * analysis.estimator.ratio;
      this.#set(source.index, Math.min(byLength, this.#tokens[source.index]));
    }
    this.staleTokens += before - this.tokens;
  }
}
