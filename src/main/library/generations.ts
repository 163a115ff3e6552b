import { existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, parse } from 'node:path';

/**
 * The files that one database of the index has been in: `list.db`, then `list.1.db`, and so on. Windows cannot delete
 * a file that a worker or another process holds, so a database starts afresh under the next name.
 */
export class Generations {
  readonly #folder: string;
  readonly #stem: string;
  readonly #pattern: RegExp;

  constructor(firstPath: string) {
    ({ dir: this.#folder, name: this.#stem } = parse(firstPath));
    this.#pattern = new RegExp(`^${this.#stem}(?:\\.(\\d+))?\\.db`);
  }

  pathOf(generation: number): string {
    return join(this.#folder, generation === 0 ? `${this.#stem}.db` : `${this.#stem}.${generation}.db`);
  }

  newest(): number {
    return Math.max(0, ...this.#files().map(({ generation }) => generation));
  }

  /** Everyone who finds the same generation damaged goes on to the same next one. */
  abandon(generation: number): void {
    if (this.newest() <= generation) writeFileSync(this.pathOf(generation + 1), '', { flag: 'a', mode: 0o600 });
  }

  removeBefore(kept: number): void {
    for (const { name } of this.#files().filter(({ generation }) => generation < kept)) {
      try {
        rmSync(join(this.#folder, name), { force: true });
      } catch {
        // Whoever still holds it removes it on moving on.
      }
    }
  }

  #files(): { name: string; generation: number }[] {
    return (existsSync(this.#folder) ? readdirSync(this.#folder) : []).flatMap((name) => {
      const match = this.#pattern.exec(name);
      return match ? { name, generation: Number(match[1] ?? 0) } : [];
    });
  }
}
