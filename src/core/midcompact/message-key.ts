import type { Message } from '../session/entry.ts';

const encoder = new TextEncoder();

/** 64-bit FNV-1a in two 32-bit halves. The prime is 2^40 + 0x1b3, so a product needs no more than 2^41. */
export function fnv1a64(text: string): string {
  const bytes = encoder.encode(text);
  let high = 0xcbf29ce4 | 0;
  let low = 0x84222325 | 0;
  for (let at = 0; at < bytes.length; at++) {
    low ^= bytes[at];
    const carry = ((low >>> 16) * 0x1b3 + (((low & 0xffff) * 0x1b3) >>> 16)) >>> 16;
    high = (Math.imul(high, 0x1b3) + carry + (low << 8)) | 0;
    low = Math.imul(low, 0x1b3);
  }
  return [high, low].map((half) => (half >>> 0).toString(16).padStart(8, '0')).join('');
}

/** The keys pass through a plain object on purpose: pi-midcompact's keys depend on how one orders and drops them. */
function inKeyOrder(_name: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  const names = Object.keys(value).filter((name) => name !== '__proto__');
  return Object.fromEntries(names.sort().map((name) => [name, (value as Record<string, unknown>)[name]]));
}

/** The part of a key that costs nothing to make. */
export function keyPrefix(message: Message): string {
  return `${message.role}:${typeof message.timestamp === 'number' ? message.timestamp : 0}:`;
}

const keys = new WeakMap<Message, string>();

/** How pi-midcompact recognises a message. */
export function messageKey(message: Message): string {
  let key = keys.get(message);
  if (!key) keys.set(message, (key = keyPrefix(message) + fnv1a64(JSON.stringify(message, inKeyOrder))));
  return key;
}
