import { appendFileSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { threadId } from 'node:worker_threads';
import { crc32 } from 'node:zlib';
import { handleOf } from './handles.ts';
import { packScan, unpackScan, unscanned, type PackedScan, type Scanned } from './scanned.ts';

/** Seeds the checksum. Raise it when the skeleton or the cursor changes, and older files count as damaged. */
const FORMAT = 5;

/** Less than this is read about as fast as its cached skeleton. */
export const WORTH_CACHING_BYTES = 2 << 20;

/** The skeletons of large sessions, one file each. Any of them may be lost at any time. */
export class SkeletonCache {
  readonly #folder: string;

  constructor(dataDir: string) {
    this.#folder = join(dataDir, 'skeletons');
  }

  load(path: string): Scanned {
    try {
      const bytes = readFileSync(join(this.#folder, handleOf(path)));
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
      writeFileSync(partial, checksum, { mode: 0o600 });
      appendFileSync(partial, body);
      renameSync(partial, file);
    } catch {
      // A full or read-only data folder must not keep a session from opening.
    }
  }

  forget(path: string): void {
    rmSync(join(this.#folder, handleOf(path)), { force: true });
  }
}
