import type { SessionShape } from '../../core/contract/session.ts';
import { unpackSkeleton, type Skeleton } from '../../core/session/skeleton.ts';
import { decodeSkeleton, headOf } from '../../core/session/stored-skeleton.ts';
import { backend } from './backend.ts';

/** Nothing if the file has been replaced or removed since it was offered. */
async function fetchStored(url: string, checksum: number): Promise<Skeleton | undefined> {
  const file = await (await fetch(url)).arrayBuffer();
  return headOf(new Uint8Array(file)).checksum === checksum ? unpackSkeleton(decodeSkeleton(file).skeleton) : undefined;
}

/**
 * A session's shape, and the skeleton that it adds to. The page reads a large cached one itself, while the service
 * does, since a message of that size is copied many times on its way.
 */
export async function firstShape(session: string): Promise<[SessionShape, Skeleton?]> {
  const offer = await backend.storedSkeleton({ session });
  if (offer) {
    const [stored, shape] = await Promise.all([
      fetchStored(offer.url, offer.checksum).catch(() => undefined),
      backend.shape({ session, stored: offer.checksum }),
    ]);
    if (stored) return [shape, stored];
  }
  return [await backend.shape({ session })];
}
