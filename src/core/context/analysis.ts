import { sumOf } from '../figures.ts';
import { spanOf, textTokens } from '../session/describe.ts';
import type { Message } from '../session/entry.ts';
import { exchangesOf, type Exchanges } from '../session/exchanges.ts';
import { blocksOf } from '../session/message.ts';
import { atomsOf, positionsOf, type Atom } from './atoms.ts';
import type { Context, ContextItem } from './context.ts';
import { EditLog } from './edit-log.ts';
import { TokenEstimator } from './sizes.ts';

/** What is known of a context beyond its messages. Each part is worked out when it is first asked for. */
export class Analysis {
  readonly context: Context;
  #exchanges?: Exchanges<ContextItem>;
  #atoms?: Atom[];
  #positions?: Map<string, number>;
  #estimator?: TokenEstimator;
  #log?: EditLog;

  constructor(context: Context) {
    this.context = context;
  }

  get exchanges(): Exchanges<ContextItem> {
    return (this.#exchanges ??= exchangesOf(this.context.items));
  }

  get atoms(): Atom[] {
    return (this.#atoms ??= atomsOf(this.context.items, this.exchanges));
  }

  get positions(): Map<string, number> {
    return (this.#positions ??= positionsOf(this.atoms));
  }

  get log(): EditLog {
    return (this.#log ??= new EditLog(this.context));
  }

  get estimator(): TokenEstimator {
    const { session, path } = this.context;
    return (this.#estimator ??= new TokenEstimator(session.skeleton, path, session.agent));
  }

  /** The size of a request that holds the context. */
  get size(): number {
    return this.estimator.size;
  }

  readonly tokensOf = ({ entry, message, origin, block }: ContextItem): number => {
    const { estimator } = this;
    if (origin === 'projected' && block) return Math.round(spanOf(block).tokens * estimator.ratio);
    if (entry !== this.context.window.boundary) return estimator.sentTokens(entry);
    // A compaction gives the system prompt and its summary.
    const share = textTokens(message) / (this.context.session.skeleton.tokens[entry] || 1);
    return Math.round(estimator.sentTokens(entry) * share);
  };

  tokensIn(items: readonly ContextItem[]): number {
    return sumOf(items, this.tokensOf);
  }

  /** The tokens that an item would have if an edit gave it the content of `message`. */
  tokensAs({ entry }: ContextItem, message: Message): number {
    const thinks = blocksOf(message).some(({ type }) => type === 'thinking');
    return this.estimator.editedTokens(entry, textTokens(message), thinks);
  }
}

const analyses = new WeakMap<Context, Analysis>();

export function analysisOf(context: Context): Analysis {
  const analysis = analyses.get(context) ?? new Analysis(context);
  analyses.set(context, analysis);
  return analysis;
}
