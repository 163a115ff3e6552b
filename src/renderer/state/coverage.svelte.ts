import { contextWindow } from '../../core/context/window.ts';
import { spansOn } from '../../core/graph/spans.ts';
import type { TerminalDraft } from '../../core/draft/terminal.ts';
import { Kind } from '../../core/session/skeleton.ts';
import type { Omissions } from '../../core/transcript/omissions.ts';
import { isChange } from '../../core/transcript/rows.ts';
import { backend } from './backend.ts';
import type { OpenSession } from './open-session.svelte.ts';
import { Query } from './query.svelte.ts';

/** What compactions, commits and drafts cover on the branch being read. Make it while a component starts. */
export class Coverage {
  readonly #session: OpenSession;
  readonly #omissions: Query<Omissions>;
  readonly #terminal: Query<TerminalDraft | undefined>;

  constructor(session: OpenSession) {
    this.#session = session;
    this.#omissions = new Query(() =>
      this.#lastChange === undefined ? undefined : backend.omissions({ view: session.view, leaf: this.#lastChange }),
    );
    this.#terminal = new Query(() =>
      this.#lastPlan === undefined ? undefined : backend.terminalDraft({ view: session.view, leaf: this.#lastPlan }),
    );
  }

  readonly #lastChange: number | undefined = $derived(
    this.#lastOf((kind) => isChange(kind) || kind === Kind.compaction),
  );
  readonly #lastPlan: number | undefined = $derived.by(() => {
    if (!this.#session.skeleton.kind.includes(Kind.transaction)) return undefined;
    return this.#lastOf((kind) => kind === Kind.transaction || kind === Kind.draft || kind === Kind.state);
  });

  /** How many entries at the start of the branch a compaction replaced. */
  readonly cut: number = $derived.by(() => {
    const { skeleton, branch, agent } = this.#session;
    return this.#lastChange === undefined ? 0 : contextWindow(skeleton, branch, agent).cut;
  });

  /** By entry, its bits of `Span`. */
  readonly spans: Uint8Array = $derived.by(() => {
    const { skeleton, branch, drafts } = this.#session;
    const terminal = this.#terminal.value ? [this.#terminal.value] : [];
    return spansOn(skeleton, {
      path: branch,
      cut: this.cut,
      omissions: this.omissions,
      drafts: [...drafts, ...terminal],
    });
  });

  get omissions(): Omissions | undefined {
    return this.#omissions.value;
  }

  #lastOf(test: (kind: number) => boolean): number | undefined {
    const { branch, skeleton } = this.#session;
    return branch.findLast((entry) => test(skeleton.kind[entry]));
  }
}
