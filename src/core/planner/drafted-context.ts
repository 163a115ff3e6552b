import { locateRefs } from '../change/plan-file.ts';
import { itemsIn, type Span } from '../change/ranges.ts';
import { analysisOf, type Analysis } from '../context/analysis.ts';
import { atomsOf, positionsOf, type Atom } from '../context/atoms.ts';
import type { Context } from '../context/context.ts';
import type { Draft } from '../draft/draft.ts';
import { place, type Placed } from '../draft/edit-ranges.ts';
import type { Phrase } from '../phrase.ts';
import type { Question } from './question.ts';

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
  offer?: Offer;
  question?: Question;
}

export interface ToolOptions {
  pageChars: number;
  /** The keys of the person's ranges for which they asked for a summary. */
  requested: ReadonlySet<string>;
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

  /** `items` are the part of the context that is to be worked on. */
  constructor(context: Context, draft: Draft, options: ToolOptions, items = context.items) {
    this.context = context;
    this.draft = draft;
    this.options = options;
    this.analysis = analysisOf(context);
    this.atoms = items === context.items ? this.analysis.atoms : atomsOf(items);
    this.positions = positionsOf(this.atoms);
    this.ranges = place(draft.ranges, this.positions).placed;
  }

  span(start: string, end = start): Span {
    return locateRefs(this.atoms, [{ start, end, topic: '', summary: '' }])[0];
  }

  nameOf({ first, last }: Span): string {
    return first === last ? this.atoms[first].ref : `${this.atoms[first].ref}–${this.atoms[last].ref}`;
  }

  tokensIn(span: Span): number {
    return this.analysis.tokensIn(itemsIn(this.atoms, span));
  }

  rangeAt(atom: number): Placed | undefined {
    return this.ranges.find(({ first, last }) => first <= atom && atom <= last);
  }
}
