import { LRUCache } from 'lru-cache';
import { storedMessages } from '../../core/session/stored-messages.ts';
import type { View } from '../../core/contract/define.ts';
import { BODIES_PER_CALL, type EntryText } from '../../core/contract/transcript.ts';
import { reasonOf, type Phrase } from '../../core/phrase.ts';
import { isRecord, type Entry, type Message } from '../../core/session/entry.ts';
import { CLIP_CHARS } from '../../core/transcript/clip.ts';
import { backend } from '../state/backend.ts';

const CACHE_CHARS = 16 << 20;
const BODY_OVERHEAD = 500;

const cache = new LRUCache<string, Body>({ maxSize: CACHE_CHARS });
const keyOf = ({ epoch }: View, entry: number): string => `${epoch}/${entry}`;
let waiting: Body[] = [];

/** An entry's text, which arrives after the body is made: first with its long strings cut, and whole on request. */
export class Body {
  readonly view: View;
  readonly entry: number;
  value: Entry | undefined = $state.raw();
  failure: Phrase | undefined = $state.raw();
  /** Nothing of it is read until `loadWhole`. */
  oversized = $state(false);
  whole = $state(false);
  #askedWhole = false;

  /** With a message, it stands for what the model gets in the entry's place, and nothing is read. */
  constructor(view: View, entry: number, message?: Message) {
    this.view = view;
    this.entry = entry;
    if (!message) return;
    this.value = { type: 'message', id: '', parentId: null, timestamp: '', message };
    this.whole = this.#askedWhole = true;
  }

  get message(): Message | undefined {
    const { value } = this;
    if (value?.type === 'message') return isRecord(value.message) ? value.message : undefined;
    return value && storedMessages(value).at(-1);
  }

  /** Whether a string of this entry may be only the start of what is stored. */
  isCut(text: string): boolean {
    return text.length >= CLIP_CHARS && !this.whole;
  }

  loadWhole(): void {
    if (this.#askedWhole) return;
    this.#askedWhole = true;
    void read([this], true);
  }

  receive({ json, failure }: EntryText, whole: boolean): void {
    if (this.whole) return;
    this.failure = failure;
    this.oversized = !json && !failure;
    cache.delete(keyOf(this.view, this.entry));
    if (failure) this.#askedWhole = false;
    else cache.set(keyOf(this.view, this.entry), this, { size: (json?.length ?? 0) + BODY_OVERHEAD });
    if (json) [this.value, this.whole] = [JSON.parse(json) as Entry, whole];
  }
}

async function read(bodies: Body[], whole: boolean): Promise<void> {
  const texts = await backend
    .bodies({ view: bodies[0].view, entries: bodies.map(({ entry }) => entry), whole })
    .catch((error: unknown) => bodies.map(() => ({ failure: reasonOf(error) })));
  bodies.forEach((body, at) => body.receive(texts[at], whole));
}

/** Asks for the bodies that are wanted now, and not once all that is being drawn has been. */
export function readWaiting(): void {
  for (const bodies of Map.groupBy(waiting, ({ view }) => view.epoch).values()) {
    while (bodies.length > 0) void read(bodies.splice(0, BODIES_PER_CALL), false);
  }
  waiting = [];
}

/** The body of an entry. All that are asked for in one go are read in one call. */
export function bodyOf(view: View, entry: number): Body {
  let body = cache.get(keyOf(view, entry));
  if (body) return body;
  body = new Body(view, entry);
  cache.set(keyOf(view, entry), body, { size: BODY_OVERHEAD });
  if (waiting.push(body) === 1) queueMicrotask(readWaiting);
  return body;
}
