/** Faults in a request's images. */
import { imageSize } from 'image-size';
import { groupBy } from '../group.ts';
import type { ContextItem } from '../context/context.ts';
import { isEditable } from '../context/overrides.ts';
import { sumOf } from '../figures.ts';
import { LIMITS } from '../limits.ts';
import { phrase, type Phrase } from '../phrase.ts';
import type { ImageBlock } from '../session/entry.ts';
import type { FaultKind, Mending } from './mending.ts';

/** What a model takes in one request, as Pi's catalog lists it. */
export interface RequestLimits {
  bytes?: number;
  images?: number;
  imagesInMessage?: number;
}

/** Anthropic's documented limits, in pixels: for any image, and for one among more than `many`. */
const CLAUDE = { side: 8000, sideAmongMany: 2000, many: 20 };
const MEDIA_TYPES = new Map(
  Object.entries({ png: 'image/png', jpg: 'image/jpeg', gif: 'image/gif', webp: 'image/webp' }),
);
/** An image's size is in its first bytes, after any thumbnail and colour profile. */
const HEAD_CHARS = 400_000;
/** The rest of a request is its system prompt, its tools and the next turns. */
const USABLE_SHARE = 0.9;

interface Placed {
  item: ContextItem;
  image: ImageBlock;
}

function imagesIn(mending: Mending): Placed[] {
  return mending.sent
    .filter(({ message }) => isEditable(message))
    .flatMap((item) =>
      mending
        .contentOf(item)
        .flatMap((image) => (image?.type === 'image' && typeof image.data === 'string' ? { item, image } : [])),
    );
}

function remove(mending: Mending, { item, image }: Placed, kind: FaultKind, message: Phrase): void {
  mending.swap(item, image, { type: 'text', text: '[An image was removed here: the provider refused it.]' });
  mending.note(item, kind, message, phrase('The image is left out, with a note in its place.'));
}

function measure({ data }: ImageBlock): { side: number; mimeType?: string } | undefined {
  try {
    const head = Uint8Array.from(atob(data.slice(0, HEAD_CHARS)), (byte) => byte.charCodeAt(0));
    const { width, height, type = '' } = imageSize(head);
    return { side: Math.max(width, height), mimeType: MEDIA_TYPES.get(type) };
  } catch {
    return undefined;
  }
}

export function mendHeavyImages(mending: Mending): void {
  for (const placed of imagesIn(mending).filter(({ image }) => image.data.length >= LIMITS.imageBytes)) {
    const sizes = { size: (placed.image.data.length / 2 ** 20).toFixed(1), limit: LIMITS.imageBytes >> 20 };
    const message = phrase(
      'This image takes {size} MB in a request. A provider whose limit is {limit} MB refuses every turn.',
      sizes,
    );
    remove(mending, placed, 'oversized-image', message);
  }
}

/** Why Anthropic refuses an image whose longer side is `size`, among `count` images. */
function faultInSize(size: number, count: number): Phrase | undefined {
  if (size > CLAUDE.side) {
    const sizes = { size, limit: CLAUDE.side };
    return phrase('This image is {size} pixels long. Anthropic refuses every turn with one over {limit}.', sizes);
  }
  if (size <= CLAUDE.sideAmongMany || count <= CLAUDE.many) return undefined;
  return phrase(
    'This image is {size} pixels long. Among more than {count} images, Anthropic refuses one over {limit}.',
    { size, limit: CLAUDE.sideAmongMany, count: CLAUDE.many },
  );
}

/** Anthropic's rules for what an image is. */
export function mendImageForms(mending: Mending): void {
  const images = imagesIn(mending).map((placed) => ({ placed, found: measure(placed.image) }));
  const kept = images.filter(({ found }) => (found?.side ?? 0) <= CLAUDE.side).length;
  for (const { placed, found } of images) {
    const { item, image } = placed;
    if (!found && image.data.length > HEAD_CHARS) continue;
    const tooLarge = found && faultInSize(found.side, kept);
    if (!found?.mimeType) {
      const message = phrase('This is no PNG, JPEG, GIF or WebP image, so providers refuse every turn.');
      remove(mending, placed, 'wrong-image-type', message);
    } else if (tooLarge) {
      remove(mending, placed, 'oversized-image', tooLarge);
    } else if (found.mimeType !== image.mimeType) {
      mending.swap(item, image, { ...image, mimeType: found.mimeType });
      const types = { stated: String(image.mimeType), actual: found.mimeType };
      mending.note(
        item,
        'wrong-image-type',
        phrase('This image is stated to be {stated} but is {actual}, so Anthropic refuses every turn.', types),
        phrase('The image gets its true type. Nothing is lost.'),
      );
    }
  }
}

/** Takes out the oldest images until the request is within the model's limits. */
export function mendImageCounts(mending: Mending, { bytes, images, imagesInMessage }: RequestLimits): void {
  for (const own of imagesInMessage ? groupBy(imagesIn(mending), ({ item }) => item.entry).values() : []) {
    const message = phrase('This message has more images than the {limit} that the model takes in one.', {
      limit: imagesInMessage ?? 0,
    });
    for (const placed of own.slice(0, -(imagesInMessage ?? 0))) remove(mending, placed, 'too-many-images', message);
  }
  if (images) {
    const all = imagesIn(mending);
    const message = phrase(
      'A request would hold {count} images, and the model takes {limit}. This is among the oldest.',
      { count: all.length, limit: images },
    );
    for (const placed of all.slice(0, -images)) remove(mending, placed, 'too-many-images', message);
  }
  if (!bytes) return;
  let size = sumOf(mending.sent, (item) => JSON.stringify(mending.contentOf(item)).length);
  if (size <= bytes) return;
  const sizes = { size: Math.ceil(size / 2 ** 20), limit: Math.floor(bytes / 2 ** 20) };
  const message = phrase(
    'A request would be {size} MB, and the model takes {limit} MB. This image is among the oldest.',
    sizes,
  );
  for (const placed of imagesIn(mending)) {
    if (size <= bytes * USABLE_SHARE) break;
    size -= placed.image.data.length;
    remove(mending, placed, 'oversized-request', message);
  }
}
