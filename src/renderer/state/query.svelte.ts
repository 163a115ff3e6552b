/** The answer to a call that depends on reactive state. It asks again when that changes, and drops overtaken replies. */
export class Query<Value> {
  /** The latest answer. It stays while a newer one is awaited. */
  value: Value | undefined = $state.raw();
  error: unknown = $state.raw();
  loading = $state(false);
  #round = $state(0);

  /**
   * Make it while a component starts. `ask` may return nothing, to ask nothing. It is first run when the
   * component has been made, or with `early` at once, so that the service answers meanwhile.
   */
  constructor(ask: () => Promise<Value> | undefined, { early = false } = {}) {
    const follow = (): (() => void) => {
      void this.#round;
      const answer = ask();
      let current = true;
      const settle = (value?: Value, error?: unknown): void => {
        if (current) [this.value, this.error, this.loading] = [value, error, false];
      };
      this.loading = true;
      if (answer) answer.then(settle, (error: unknown) => settle(undefined, error));
      else settle();
      return () => (current = false);
    };
    if (early) $effect.pre(follow);
    else $effect(follow);
  }

  askAgain(): void {
    this.#round++;
  }
}
