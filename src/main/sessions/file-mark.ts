import { createHash } from 'node:crypto';
import { fstatSync, readSync, type Stats } from 'node:fs';
import { crc32 } from 'node:zlib';
import { readBytes } from './lines.ts';

const SAMPLE_BYTES = 4096;

/** What a file looked like when it was read, enough to tell growth from replacement. */
export interface FileMark {
  inode: number;
  size: number;
  modified: number;
  /** A hash of the first and last bytes up to `size`. */
  sample: string;
}

function sampleOf(fd: number, size: number): string {
  const length = Math.min(size, SAMPLE_BYTES);
  return createHash('sha1')
    .update(readBytes(fd, 0, length))
    .update(readBytes(fd, size - length, length))
    .digest('base64');
}

/** With `until`, a longer file is marked as if it ended there, and so counts as grown. */
export function markOf(fd: number, until = Infinity): FileMark {
  const { ino: inode, size: whole, mtimeMs: modified } = fstatSync(fd);
  const size = Math.min(whole, until);
  return { inode, size, modified, sample: sampleOf(fd, size) };
}

function isUnchanged(mark: FileMark, { ino, size, mtimeMs }: Stats): boolean {
  return mark.inode === ino && mark.size === size && mark.modified === mtimeMs;
}

/** A file that was written to and did not grow was rewritten. */
export function changeSince(mark: FileMark, fd: number): 'none' | 'grown' | 'replaced' {
  const stats = fstatSync(fd);
  if (isUnchanged(mark, stats)) return 'none';
  const grown = stats.ino === mark.inode && stats.size > mark.size && sampleOf(fd, mark.size) === mark.sample;
  return grown ? 'grown' : 'replaced';
}

let chunk: Buffer | undefined;

/** The checksum of a stretch of a file, going on from that of the bytes before it. */
export function checksumOf(fd: number, from: number, to: number, before = 0): number {
  chunk ??= Buffer.allocUnsafeSlow(1 << 18);
  let checksum = before;
  for (let offset = from; offset < to; offset += chunk.length) {
    const read = readSync(fd, chunk, 0, Math.min(chunk.length, to - offset), offset);
    checksum = crc32(chunk.subarray(0, read), checksum);
  }
  return checksum;
}
