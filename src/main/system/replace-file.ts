import { renameSync } from 'node:fs';

const TRIES = 100;
const PAUSE_MS = 10;

/** Renames over `target`. Windows refuses that while any program has it open, so a reader gets a second to finish. */
export function replaceFile(source: string, target: string): void {
  for (let tries = 1; ; tries++) {
    try {
      return renameSync(source, target);
    } catch (error) {
      const isHeld = /^(EPERM|EACCES|EBUSY)$/.test(String((error as NodeJS.ErrnoException).code));
      if (!isHeld || tries === TRIES) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSE_MS);
    }
  }
}
