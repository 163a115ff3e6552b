/**
 * A skeleton as a file, which the service and the page both use as it lies. After the session's path and zeros up to a
 * multiple of eight come four words: a checksum of the rest, the number of entries, the bytes of the columns, and
 * those of an id's character. Then come the columns, the ends of the ids, their characters, and JSON.
 */
import type { PackedSkeleton } from './skeleton.ts';

const HEAD_BYTES = 16;

export type Checksum = (parts: Uint8Array[]) => number;

const aligned = (offset: number): number => Math.ceil(offset / 8) * 8;

/** `bytes` may be only the start of the file. */
export function headOf(bytes: Uint8Array): {
  path: string;
  checksum: number;
  count: number;
  start: number;
  end: number;
  charBytes: number;
} {
  const pathEnd = bytes.indexOf(0);
  const start = aligned(pathEnd + 1) + HEAD_BYTES;
  const head = new Uint8Array(HEAD_BYTES);
  head.set(bytes.subarray(start - HEAD_BYTES, start));
  const [checksum, count, length, charBytes] = new Uint32Array(head.buffer);
  return {
    path: new TextDecoder().decode(bytes.subarray(0, pathEnd)),
    checksum,
    count,
    start,
    end: start + length,
    charBytes,
  };
}

/** The parts of the file, in order. `extra` is plain data to keep with the skeleton. */
export function encodeSkeleton(
  path: string,
  { columns, ids: { chars, ends }, json }: PackedSkeleton,
  extra: unknown,
  checksumOf: Checksum,
): Uint8Array[] {
  const [name, rest] = [path, JSON.stringify({ json, extra })].map((words) => new TextEncoder().encode(words));
  const body = [
    columns,
    ...[ends, chars].map((list) => new Uint8Array(list.buffer, list.byteOffset, list.byteLength)),
    rest,
  ];
  const head = new Uint8Array(aligned(name.length + 1) + HEAD_BYTES);
  head.set(name);
  new Uint32Array(head.buffer, head.length - HEAD_BYTES).set([
    checksumOf(body),
    ends.length,
    columns.length,
    chars.BYTES_PER_ELEMENT,
  ]);
  return [head, ...body];
}

export function decodeSkeleton(file: ArrayBuffer): { skeleton: PackedSkeleton; extra: unknown } {
  const bytes = new Uint8Array(file);
  const { count, start, end, charBytes } = headOf(bytes);
  const ends = new Uint32Array(file, end, count);
  const chars = new (charBytes === 2 ? Uint16Array : Uint8Array)(file, end + ends.byteLength, ends.at(-1) ?? 0);
  const rest = new TextDecoder().decode(bytes.subarray(chars.byteOffset + chars.byteLength));
  const { json, extra } = JSON.parse(rest) as { json: string; extra: unknown };
  return { skeleton: { from: 0, columns: bytes.subarray(start, end), ids: { chars, ends }, json }, extra };
}
