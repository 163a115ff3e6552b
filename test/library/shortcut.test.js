import { appendFileSync } from 'node:fs';
import fc from 'fast-check';
import { afterAll, beforeEach, expect, test, vi } from 'vitest';
import { Home } from '../support/home.js';
import { Script } from '../support/script.js';

const home = new Home();
afterAll(() => home.remove());

// A thread learns only so many shapes, so each test starts with none.
let BROKEN, CHUNK, parseLine, parseOutline, readListing;
beforeEach(async () => {
  vi.resetModules();
  ({ BROKEN, CHUNK, parseLine } = await import('../../src/main/sessions/lines.ts'));
  ({ parseOutline } = await import('../../src/main/sessions/outline.ts'));
  ({ readListing } = await import('../../src/main/library/read-listing.ts'));
});

function outlineOf(line) {
  const end = Buffer.from(line).copy(CHUNK);
  CHUNK[end] = 0x0a;
  return parseOutline(CHUNK, 0, end);
}

const piece = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom(...'"\\\n{}[]中', 'plain text '.repeat(7)));
const text = fc.array(piece, { maxLength: 20 }).map((pieces) => pieces.join(''));
const count = fc.nat(5000);
const usage = fc.record({ input: count, output: count, cacheWrite: count, cost: fc.record({ total: count }) });
const block = fc.record({
  type: fc.constantFrom('text', 'thinking'),
  text,
  arguments: fc.dictionary(fc.string(), text),
});
const id = fc.constantFrom('a', 'b', 'c', 'long-id-'.repeat(10));
const message = fc.record(
  {
    role: fc.constantFrom('user', 'assistant', 'toolResult', 'hookMessage'),
    content: fc.oneof(text, fc.array(block, { maxLength: 2 }), fc.constant(null)),
    model: text,
    usage,
    timestamp: count,
  },
  { requiredKeys: ['role'] },
);
const entry = fc.record({
  type: fc.constantFrom('message', 'message', 'message', 'session_info', 'compaction'),
  id,
  parentId: id,
  timestamp: fc.constant('2026-06-01T09:00:00.000Z'),
  name: text,
  message,
});

/** Writes JSON as another program might: keys in another order, spaces, and more escapes than are needed. */
function spell(value, { turn, spaced, escaped }) {
  const rotate = (_, inner) => {
    if (typeof inner !== 'object' || !inner || Array.isArray(inner)) return inner;
    const pairs = Object.entries(inner);
    return Object.fromEntries([...pairs.slice(turn % pairs.length), ...pairs.slice(0, turn % pairs.length)]);
  };
  const json = JSON.stringify(value, rotate, spaced ? 1 : 0).replaceAll('\n', '\t');
  const escape = (letters) =>
    [...letters].map((letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, '0')}`).join('');
  return Buffer.from(escaped ? json.replace(/cacheWrite|plain|中/g, escape) : json);
}

const junk = fc.oneof(
  fc.constantFrom('', '"', '\\', '\\u12', '\\x', '\t', '\0', '{', ']', '\r', '\ufeff').map((part) => Buffer.from(part)),
  fc.uint8Array({ maxLength: 2 }).map((bytes) => Buffer.from(bytes)),
);
const harm = fc.record({ place: fc.nat(1000), removed: fc.constantFrom(0, 0, 1, 3, 1e6), junk });
const style = fc.record({ turn: fc.nat(6), spaced: fc.constantFrom(false, false, false, true), escaped: fc.boolean() });
const harms = fc.array(harm, { maxLength: 2 });
function harmed(bytes, { place, removed, junk }) {
  const at = Math.round((bytes.length * place) / 1000);
  return Buffer.concat([bytes.subarray(0, at), junk, bytes.subarray(at + removed)]);
}
const line = fc.tuple(entry, style, harms).map(([value, how, some]) => some.reduce(harmed, spell(value, how)));

/** Holds an outline to the full parse, and gives how many of its strings are blanked. */
function blanksIn(outline, full) {
  if (typeof full === 'object' && full) {
    expect([Array.isArray(outline), Object.keys(outline)]).toEqual([Array.isArray(full), Object.keys(full)]);
    return Object.keys(full).reduce((sum, key) => sum + blanksIn(outline[key], full[key]), 0);
  }
  if (Object.is(outline, full)) return 0;
  expect(outline).toBe(' '.repeat(full.length));
  return 1;
}

const agrees = (bytes) => blanksIn(outlineOf(bytes), parseLine(bytes));
const LONG = 'x'.repeat(70);
const messageWith = (json) => `{"type":"message","message":{"content":[{"text":"${LONG}"}],"details":${json}}}`;

test('a line of a known shape is the full parse but for blanks of the same length, whatever the damage', () => {
  const call = fc.record({ type: fc.constant('toolCall'), id, arguments: fc.record({ path: text, limit: count }) });
  const content = fc.array(fc.oneof(fc.record({ type: fc.constant('text'), text }), call), { maxLength: 2 });
  const common = fc.record({
    type: fc.constant('message'),
    id,
    parentId: fc.option(id),
    message: fc.record({ role: fc.constantFrom('user', 'assistant'), content, errorMessage: text, usage }),
  });
  const seen = { broken: 0, blanked: 0 };
  const holds = fc.property(common, fc.boolean(), harms, (value, escaped, some) => {
    const sound = spell(value, { turn: 0, escaped });
    if (agrees(sound) > 0) seen.blanked++;
    const bytes = some.reduce(harmed, sound);
    if (bytes.includes('\n')) return;
    if (parseLine(bytes) === BROKEN) seen.broken++;
    agrees(bytes);
  });
  fc.assert(holds, { seed: 1, numRuns: 3000 });
  expect(Math.min(seen.broken, seen.blanked)).toBeGreaterThan(500);
});

test('any JSON reads as JSON.parse reads it, the first time and once its shape is known', () => {
  let known = 0;
  const holds = fc.property(fc.oneof(fc.json(), fc.constant('{"__proto__":"a","1":[{"__proto__":1}]}')), (json) => {
    const bytes = Buffer.from(messageWith(json));
    agrees(bytes);
    if (agrees(bytes) > 0) known++;
  });
  fc.assert(holds, { seed: 4, numRuns: 500 });
  expect(known).toBeGreaterThan(100);
});

test('whatever stands in the place of a number is judged as JSON judges it', () => {
  const tokens = [...'{}[],:"-+.eE0019', 'true', 'null', '"a"', '9007199254740993'];
  const run = fc.array(fc.constantFrom(...tokens), { maxLength: 7 }).map((parts) => parts.join(''));
  const decimal = fc.stringMatching(/^\d{1,18}\.\d{1,24}$/);
  outlineOf(messageWith('1'));
  let read = 0;
  const holds = fc.property(fc.oneof(run, decimal, fc.double().map(String)), (json) => {
    if (agrees(Buffer.from(messageWith(json))) > 0) read++;
  });
  fc.assert(holds, { seed: 3, numRuns: 12_000 });
  expect(read).toBeGreaterThan(6000);
});

test('every byte, alone, escaped or as a hex digit, is judged as JSON judges it at every place in a step', () => {
  const surroundings = ['|', '\\|', '\\\\|', '\\|0041', '\\u|041', '\\u0|41', '\\u00|1', '\\u004|'];
  outlineOf(messageWith('{"a":{"b":""}}'));
  for (const around of surroundings) {
    for (let byte = 0; byte < 256; byte++) {
      for (let place = 16; place < 32; place++) {
        const string = 'x'.repeat(place) + around.split('|').join(String.fromCharCode(byte)) + LONG;
        const bytes = Buffer.from(messageWith(`{"a":{"b":"${string}"}}`), 'latin1');
        // What is no UTF-8 is left to the full parse.
        expect(agrees(bytes)).toBe(parseLine(bytes) === BROKEN || byte >= 0x80 ? 0 : 2);
      }
    }
  }
});

test('a row is the same by the shortcut, read in two parts, as by one full parse', () => {
  let files = 0;
  const holds = fc.property(fc.array(line, { minLength: 1 }), fc.nat(1000), (lines, place) => {
    const bytes = Buffer.concat([
      Buffer.from(String(new Script())),
      ...lines.flatMap((one) => [one, Buffer.from('\n')]),
    ]);
    const split = Math.round((bytes.length * place) / 1000);
    const job = { path: home.write(`${files++}.jsonl`, bytes.subarray(0, split)), modified: 0 };
    const first = readListing(job, true);
    appendFileSync(job.path, bytes.subarray(split));
    const second = readListing({ ...job, resume: first.resume && JSON.parse(first.resume) }, true);

    const full = readListing(job);
    expect(second.summary).toEqual({ ...full.summary, id: expect.any(String) });
    expect([...(second.from > 0 ? first.charges : []), ...second.charges]).toEqual([...full.charges]);
  });
  fc.assert(holds, { seed: 2, numRuns: 300 });
});
