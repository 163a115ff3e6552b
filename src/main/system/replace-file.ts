import { randomUUID } from 'node:crypto';
import { closeSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs';

const TRIES = 100;
const PAUSE_MS = 10;

/** Renames over `target`. Windows refuses that while any program has it open, so a reader gets a second to finish. */
function renameOver(source: string, target: string): void {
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

/** Writes a private file. A reader sees the old one or the new one, never a part, and no link is written through. */
export function replaceFile(target: string, pieces: Iterable<string>): void {
  const partial = `${target}.${randomUUID().slice(0, 8)}.partial`;
  const fd = openSync(partial, 'wx', 0o600);
  try {
    try {
      for (const piece of pieces) writeFileSync(fd, piece);
    } finally {
      closeSync(fd);
    }
    renameOver(partial, target);
  } finally {
    rmSync(partial, { force: true });
  }
}
