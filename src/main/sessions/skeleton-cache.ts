import {
  appendFileSync,
  existsSync,
  fstatSync,
  mkdirSync,
  readdirSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { threadId } from 'node:worker_threads';
import { crc32 } from 'node:zlib';
import { decodeSkeleton, encodeSkeleton, headOf, type Checksum } from '../../core/session/stored-skeleton.ts';
import { handleOf } from './handles.ts';
import { readBytes } from './lines.ts';
import { withFile } from './read-file.ts';
import type { Cursor } from './scan.ts';
import { packScan, unpackScan, unscanned, type Scanned } from './scanned.ts';

/** Seeds the checksum. Raise it when the skeleton or the cursor changes, and older files count as damaged. */
const FORMAT = 11;

/** Less than this is read about as fast as its cached skeleton. */
export const WORTH_CACHING_BYTES = 2 << 20;

const LONGEST_PATH_BYTES = 1 << 14;
/** A file that is still being written is younger. */
const ABANDONED_MS = 60_000;

const checksumOf: Checksum = (parts) => parts.reduce((checksum, part) => crc32(part, checksum), FORMAT);

const headIn = (fd: number): ReturnType<typeof headOf> => headOf(readBytes(fd, 0, LONGEST_PATH_BYTES));

/** The skeletons of large sessions, one file each. Any of them may be lost at any time. */
export class SkeletonCache {
  readonly #folder: string;

  constructor(dataDir: string) {
    this.#folder = join(dataDir, 'skeletons');
  }

  /** With the checksum of the file that it came from, if any. */
  load(path: string): Scanned & { checksum?: number } {
    try {
      return withFile(join(this.#folder, handleOf(path)), (fd) => {
        const bytes = new Uint8Array(fstatSync(fd).size);
        readSync(fd, bytes);
        const { checksum, start } = headOf(bytes);
        if (checksumOf([bytes.subarray(start)]) !== checksum) return unscanned();
        const { skeleton, extra } = decodeSkeleton(bytes.buffer);
        return { ...unpackScan({ cursor: extra as Cursor, skeleton }), checksum };
      });
    } catch {
      return unscanned();
    }
  }

  /** What is stored of a session, unchecked. */
  look(path: string): { file: string; checksum: number; count: number } | undefined {
    const file = join(this.#folder, handleOf(path));
    try {
      return { file, ...withFile(file, headIn) };
    } catch {
      return undefined;
    }
  }

  save(path: string, scanned: Scanned): void {
    const file = join(this.#folder, handleOf(path));
    const partial = `${file}.${process.pid}-${threadId}`;
    const { cursor, skeleton } = packScan(scanned);
    const [head, ...body] = encodeSkeleton(path, skeleton, cursor, checksumOf);
    try {
      mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
      writeFileSync(partial, head, { mode: 0o600 });
      for (const part of body) appendFileSync(partial, part);
      renameSync(partial, file);
    } catch {
      // A full or read-only data folder must not keep a session from opening.
    }
  }

  /** Removes the skeletons whose session has gone, whether the library ever listed it or not. */
  prune(): void {
    for (const name of existsSync(this.#folder) ? readdirSync(this.#folder) : []) {
      const file = join(this.#folder, name);
      try {
        const { path } = withFile(file, headIn);
        const isWanted = name.includes('.')
          ? Date.now() - statSync(file).mtimeMs < ABANDONED_MS
          : name === handleOf(path) && existsSync(path);
        if (!isWanted) rmSync(file);
      } catch {
        // Another process was quicker.
      }
    }
  }

  forget(path: string): void {
    rmSync(join(this.#folder, handleOf(path)), { force: true });
  }
}
