import type { ChangeOf } from '../change/change.ts';
import { sizesOfPlan } from '../change/plan.ts';
import { locateRefs } from '../change/plan-file.ts';
import type { Bounds, Span } from '../change/ranges.ts';
import { analysisOf, type Analysis } from '../context/analysis.ts';
import { atomsOf, positionsOf, type Atom } from '../context/atoms.ts';
import type { Context } from '../context/context.ts';
import { planOf } from '../draft/choices.ts';
import type { Draft } from '../draft/draft.ts';
import { fitPlan } from '../draft/fit.ts';
import { place, type Placed } from '../draft/edit-ranges.ts';
import { compactCount } from '../figures.ts';
import { refuse, type Phrase } from '../phrase.ts';
import type { KeepRule } from '../suggest/keep-rules.ts';
import type { Question } from './question.ts';

const OWNERS = { person: "the user's", suggestion: 'the suggested', agent: 'your' };

/** A summary for a range that a person wrote. Only they can put it in. */
export interface Offer {
  key: string;
  summary: string;
}

/** What a tool call comes to. */
export interface ToolOutcome {
  /** For the model. */
  text: string;
  /** For the user. */
  label: Phrase;
  draft?: Draft;
  /** The range that it wrote. */
  key?: string;
  /** Atoms whose summary is finished, so that the talk need not hold what was read of them. */
  settled?: Bounds;
  offer?: Offer;
  question?: Question;
}

export interface ToolOptions {
  pageTokens: number;
  keep: KeepRule[];
  newKey(): string;
}

/** What the planner has before it: a context, and the draft laid over its atoms. */
export class DraftedContext {
  readonly context: Context;
  readonly draft: Draft;
  readonly options: ToolOptions;
  readonly atoms: Atom[];
  readonly positions: Map<string, number>;
  readonly ranges: Placed[];
  readonly analysis: Analysis;
  /** The atoms are a branch that is being left, and there is no draft to edit. */
  readonly isBranch: boolean;
  readonly #kept: Set<string>;

  /** `items` are the part of the context that is to be worked on. */
  constructor(context: Context, draft: Draft, options: ToolOptions, items = context.items) {
    this.context = context;
    this.draft = draft;
    this.options = options;
    this.analysis = analysisOf(context);
    this.#kept = new Set([...draft.kept, ...draft.keptLines.map(({ entryId }) => entryId)]);
    this.isBranch = items !== context.items;
    this.atoms = this.isBranch ? atomsOf(items) : this.analysis.atoms;
    this.positions = positionsOf(this.atoms);
    this.ranges = place(draft.ranges, this.positions);
  }

  span(start: string, end = start): Span {
    return locateRefs(this.atoms, [{ start, end, topic: '', summary: '' }])[0];
  }

  /** The atoms that `refs` name, each a ref or two with a dash between. */
  atomsAt(refs: string[]): Atom[] {
    return refs.flatMap((ref) => {
      const [start, end] = ref.split(/[-–]/);
      return this.atomsIn(this.span(start, end));
    });
  }

  atomsIn({ first, last }: Bounds): Atom[] {
    return first > last ? refuse('start comes after end.') : this.atoms.slice(first, last + 1);
  }

  nameOf({ first, last }: Bounds): string {
    return first === last ? this.atoms[first].ref : `${this.atoms[first].ref}–${this.atoms[last].ref}`;
  }

  describe(range: Placed): string {
    return `${OWNERS[range.author]} range ${this.nameOf(range)}`;
  }

  tokensIn(bounds: Bounds): number {
    return this.analysis.tokensIn(this.atomsIn(bounds).flatMap(({ items }) => items));
  }

  /** Whether the user keeps an atom, or some of it. */
  isKept({ items }: Atom): boolean {
    return items.some(({ id }) => this.#kept.has(id));
  }

  /** The part of a draft that can be committed. */
  planOf(draft: Draft): ChangeOf<'commit'> {
    return fitPlan(this.context, planOf(draft)).plan;
  }

  /** The one total that the planner is told. */
  totalOf(draft: Draft): string {
    const { before, after } = sizesOfPlan(this.context.session, this.planOf(draft));
    const percent = Math.round((100 * after) / Math.max(before, 1));
    return `The draft leaves ${compactCount(after)} of ${compactCount(before)} tokens (${percent}%).`;
  }

  rangeAt(atom: number): Placed | undefined {
    return this.ranges.find(({ first, last }) => first <= atom && atom <= last);
  }
}
