import { SkeletonBuilder } from '../../core/session/skeleton-builder.ts';
import { withFile } from './read-file.ts';
import { scan, type Cursor } from './scan.ts';
import { packScan, type PackedScan } from './scanned.ts';

export interface StretchJob {
  path: string;
  from: Cursor;
  /** Absent for the last stretch, which runs to the end of the file. */
  until?: number;
}

export function scanStretch({ path, from, until }: StretchJob): PackedScan {
  const builder = new SkeletonBuilder();
  return packScan({ cursor: withFile(path, (fd) => scan(fd, from, builder, { until, outlines: true })), builder });
}
