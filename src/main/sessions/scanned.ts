import { fstatSync } from 'node:fs';
import { SkeletonBuilder } from '../../core/session/skeleton-builder.ts';
import { packSkeleton, unpackSkeleton, type PackedSkeleton } from '../../core/session/skeleton.ts';
import { withFile } from './read-file.ts';
import { OUTLINE_BYTES, scan, scanNeeded, startCursor, type Cursor } from './scan.ts';

/** A file's skeleton, and how far into the file it reaches. */
export interface Scanned {
  cursor: Cursor;
  builder: SkeletonBuilder;
}

export interface PackedScan {
  cursor: Cursor;
  skeleton: PackedSkeleton;
}

export function unscanned(): Scanned {
  return { cursor: startCursor(), builder: new SkeletonBuilder() };
}

export function packScan({ cursor, builder }: Scanned): PackedScan {
  return { cursor, skeleton: packSkeleton(builder.skeleton) };
}

export function unpackScan({ cursor, skeleton }: PackedScan): Scanned {
  return { cursor, builder: SkeletonBuilder.owning(unpackSkeleton(skeleton)) };
}

/** Brings a scan up to date. The result has the same builder unless the file had to be read from its start. */
export function catchUp(path: string, earlier: Scanned): Scanned {
  return withFile(path, (fd) => {
    const needed = scanNeeded(earlier.cursor, fd);
    if (needed === 'none') return earlier;
    const { cursor, builder } = needed === 'restart' ? unscanned() : earlier;
    // Should the scan fail halfway, the builder is ahead of its cursor and the next one must start again.
    earlier.cursor = { ...earlier.cursor, mark: undefined };
    const outlines = fstatSync(fd).size - cursor.offset > OUTLINE_BYTES;
    return { cursor: scan(fd, cursor, builder, { outlines }), builder };
  });
}
