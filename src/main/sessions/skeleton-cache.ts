import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { threadId } from 'node:worker_threads';
import { crc32 } from 'node:zlib';
import { handleOf } from './handles.ts';
import { readBytes } from './lines.ts';
import { withFile } from './read-file.ts';
import { packScan, unpackScan, unscanned, type PackedScan, type Scanned } from './scanned.ts';

/** Seeds the checksum. Raise it when the skeleton or the cursor changes, and older files count as damaged. */
const FORMAT = 7;

/** Less than this is read about as fast as its cached skeleton. */
export const WORTH_CACHING_BYTES = 2 << 20;

const LONGEST_PATH_BYTES = 1 << 14;
/** A file that is still being written is younger. */
const ABANDONED_MS = 60_000;

/**
 * The skeletons of large sessions, one file each: the session's path, a zero, a checksum and the skeleton. Any of them
 * may be lost at any time.
 */
export class SkeletonCache {
  readonly #folder: string;

  constructor(dataDir: string) {
    this.#folder = join(dataDir, 'skeletons');
  }

  load(path: string): Scanned {
    try {
      const bytes = readFileSync(join(this.#folder, handleOf(path))).subarray(Buffer.byteLength(path) + 1);
      const body = bytes.subarray(4);
      return crc32(body, FORMAT) === bytes.readUInt32LE() ? unpackScan(deserialize(body) as PackedScan) : unscanned();
    } catch {
      return unscanned();
    }
  }

  save(path: string, scanned: Scanned): void {
    const file = join(this.#folder, handleOf(path));
    const partial = `${file}.${process.pid}-${threadId}`;
    const body = serialize(packScan(scanned));
    const checksum = Buffer.alloc(4);
    checksum.writeUInt32LE(crc32(body, FORMAT));
    try {
      mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
      writeFileSync(partial, Buffer.concat([Buffer.from(`${path}\0`), checksum]), { mode: 0o600 });
      appendFileSync(partial, body);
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
        const head = withFile(file, (fd) => readBytes(fd, 0, LONGEST_PATH_BYTES));
        const path = head.toString('utf8', 0, head.indexOf(0));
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
