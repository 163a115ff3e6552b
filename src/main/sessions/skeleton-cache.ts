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
import { deserialize, serialize } from 'node:v8';
import { threadId } from 'node:worker_threads';
import { crc32 } from 'node:zlib';
import { handleOf } from './handles.ts';
import { readBytes } from './lines.ts';
import { withFile } from './read-file.ts';
import { packScan, unpackScan, unscanned, type PackedScan, type Scanned } from './scanned.ts';

/** Seeds the checksum. Raise it when the skeleton or the cursor changes, and older files count as damaged. */
const FORMAT = 8;

/** Less than this is read about as fast as its cached skeleton. */
export const WORTH_CACHING_BYTES = 2 << 20;

const HEAD_BYTES = 8;
const LONGEST_PATH_BYTES = 1 << 14;
/** A file that is still being written is younger. */
const ABANDONED_MS = 60_000;

const checksumOf = (columns: Uint8Array, rest: Uint8Array): number => crc32(rest, crc32(columns, FORMAT));

/**
 * The skeletons of large sessions, one file each: the session's path, a zero, a checksum, the length of the
 * columns, those, and the rest of the scan. Any of them may be lost at any time.
 */
export class SkeletonCache {
  readonly #folder: string;

  constructor(dataDir: string) {
    this.#folder = join(dataDir, 'skeletons');
  }

  load(path: string): Scanned {
    try {
      return withFile(join(this.#folder, handleOf(path)), (fd) => {
        const start = Buffer.byteLength(path) + 1 + HEAD_BYTES;
        const head = readBytes(fd, start - HEAD_BYTES, HEAD_BYTES);
        const end = start + head.readUInt32LE(4);
        const rest = readBytes(fd, end, fstatSync(fd).size - end);
        const columns = new Uint8Array(end - start);
        readSync(fd, columns, 0, columns.length, start);
        if (checksumOf(columns, rest) !== head.readUInt32LE()) return unscanned();
        const { cursor, skeleton } = deserialize(rest) as PackedScan;
        return unpackScan({ cursor, skeleton: { ...skeleton, columns: columns.buffer } });
      });
    } catch {
      return unscanned();
    }
  }

  save(path: string, scanned: Scanned): void {
    const file = join(this.#folder, handleOf(path));
    const partial = `${file}.${process.pid}-${threadId}`;
    const { cursor, skeleton } = packScan(scanned);
    const columns = new Uint8Array(skeleton.columns);
    const rest = serialize({ cursor, skeleton: { ...skeleton, columns: undefined } });
    const head = Buffer.alloc(HEAD_BYTES);
    head.writeUInt32LE(checksumOf(columns, rest));
    head.writeUInt32LE(columns.length, 4);
    try {
      mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
      writeFileSync(partial, Buffer.concat([Buffer.from(`${path}\0`), head]), { mode: 0o600 });
      for (const part of [columns, rest]) appendFileSync(partial, part);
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
