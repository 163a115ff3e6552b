import { analysisOf, type Analysis } from '../../core/context/analysis.ts';
import { contextAt, type Context } from '../../core/context/context.ts';
import type { View } from '../../core/contract/define.ts';
import type { Session } from '../../core/session/session.ts';
import type { FactIndex } from '../../core/suggest/facts.ts';
import type { Suggester } from '../../core/suggest/suggester.ts';
import type { Sessions } from '../sessions/sessions.ts';

export interface Snapshot {
  context: Context;
  analysis: Analysis;
  /** They depend on what follows the anchor, so on how many entries the session had. */
  facts?: { index: FactIndex; count: number };
  /** The suggester last prepared, and the options that it was prepared with. */
  suggesting?: { key: string; suggester: Suggester };
}

const keyOf = (view: View, anchor: number, { agent }: Session): string => `${view.epoch} ${anchor} ${agent}`;

/** Keeps the context at the anchor last asked about. It cannot change within an epoch, and editing asks often. */
export class Snapshots {
  readonly #sessions: Sessions;
  #latest?: { key: string; snapshot: Snapshot };

  constructor(sessions: Sessions) {
    this.#sessions = sessions;
  }

  use<Result>({ view, anchor }: { view: View; anchor: number }, work: (snapshot: Snapshot) => Result): Promise<Result> {
    return this.#sessions.read(view, (session) => {
      const key = keyOf(view, anchor, session);
      if (this.#latest?.key !== key) {
        const context = contextAt(session, anchor);
        this.#latest = { key, snapshot: { context, analysis: analysisOf(context) } };
      }
      this.#latest.snapshot.context.session = session;
      return work(this.#latest.snapshot);
    });
  }

  /** The context at the end of a branch. That is mostly the anchor, and otherwise does not take the anchor's place. */
  atLeaf<Result>({ view, leaf }: { view: View; leaf: number }, work: (context: Context) => Result): Promise<Result> {
    return this.#sessions.read(view, (session) => {
      const kept = this.#latest?.key === keyOf(view, leaf, session) ? this.#latest.snapshot.context : undefined;
      return work(kept ? Object.assign(kept, { session }) : contextAt(session, leaf));
    });
  }
}
