import type { Entry } from '../session/entry.ts';

/** A row's first reading holds this much of each string. The rest, like an image's data, waits until it is looked at. */
export const CLIP_CHARS = 12_000;
const CLIPPED_ENTRY_CHARS = 1 << 20;

/** The entry as JSON with its long strings cut, or nothing if it is still too large to send unasked. */
export function clippedJson(entry: Entry): string | undefined {
  const json = JSON.stringify(entry, (_key, value: unknown) =>
    typeof value === 'string' && value.length > CLIP_CHARS ? value.slice(0, CLIP_CHARS) : value,
  );
  return json.length > CLIPPED_ENTRY_CHARS ? undefined : json;
}
