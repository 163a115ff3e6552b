/** The answer to a call that depends on reactive state. It asks again when that changes, and drops overtaken replies. */
export class Query<Value> {
  /** The latest answer. It stays while a newer one is awaited. */
  value: Value | undefined = $state.raw();
  error: unknown = $state.raw();
  loading = $state(false);

  /** Make it while a component starts. `ask` may return nothing, to ask nothing. */
  constructor(ask: () => Promise<Value> | undefined) {
    $effect(() => {
      const answer = ask();
      let current = true;
      const settle = (value?: Value, error?: unknown): void => {
        if (current) [this.value, this.error, this.loading] = [value, error, false];
      };
      this.loading = true;
      if (answer) answer.then(settle, (error: unknown) => settle(undefined, error));
      else settle();
      return () => (current = false);
    });
  }
}
