import fc from 'fast-check';
import { closeSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Refusal } from '../../src/core/phrase.ts';
import { SkeletonBuilder } from '../../src/core/session/skeleton-builder.ts';
import { Flag } from '../../src/core/session/skeleton.ts';
import { scanInStretches } from '../../src/main/sessions/parallel-scan.ts';
import { scan, scanNeeded, startCursor } from '../../src/main/sessions/scan.ts';
import { catchUp, unscanned } from '../../src/main/sessions/scanned.ts';
import { scanStretch } from '../../src/main/sessions/stretch.ts';
import {
  ANYTHING,
  apply,
  brokenPairs,
  commitOf,
  plainSkeleton,
  play,
  scriptOf,
  steps,
  WORK,
} from '../support/random-session.js';
import { resumedBy, useService } from '../support/service.js';

const app = useService();
const runs = (quick) => ({ seed: 8, numRuns: process.env.COPPICE_TEST_LONG ? quick * 20 : quick });

const BYTES = ['\n', '\r\n', '\0', '"', '\\', '{', '}', ' ', '\u2028', '\uFEFF', '汉', '\n42\n', '\n{}\n'];
const onLines = (edit) => (bytes, a, b) => {
  const lines = bytes.toString('latin1').split('\n');
  const pick = (n) => 1 + (n % Math.max(lines.length - 2, 1));
  if (lines.length > 1) edit(lines, pick(a), pick(b));
  return Buffer.from(lines.join('\n'), 'latin1');
};
const idIn = (line) => /"id":("\w+")/.exec(line)?.[1] ?? '"none"';
const OF_LINES = {
  drop: onLines((lines, a) => lines.splice(a, 1)),
  repeat: onLines((lines, a, b) => lines.splice(a, 0, lines[b])),
  swap: onLines((lines, a, b) => ([lines[a], lines[b]] = [lines[b], lines[a]])),
  tear: onLines((lines, a) => (lines[a] = lines[a].slice(0, 70))),
  fuse: onLines((lines, a, b) => (lines[a] = lines[b].slice(0, 25) + lines[a])),
  reparent: onLines((lines, a, b) => (lines[a] = lines[a].replace(/"parentId":[^,]+/, `"parentId":${idIn(lines[b])}`))),
  reuseId: onLines((lines, a, b) => (lines[a] = lines[a].replace(idIn(lines[a]), idIn(lines[b])))),
};
const OF_BYTES = {
  flip: (bytes, a, b) => Buffer.from(bytes.with(a % bytes.length, b % 256)),
  insert: (bytes, a, b) => {
    const at = a % bytes.length;
    return Buffer.concat([bytes.subarray(0, at), Buffer.from(BYTES[b % BYTES.length]), bytes.subarray(at)]);
  },
  cut: (bytes, a) => bytes.subarray(0, 1 + (a % bytes.length)),
};

const mutated = (ways) =>
  fc
    .tuple(
      steps(ANYTHING, 15),
      fc.array(fc.tuple(fc.constantFrom(...Object.keys(ways)), fc.nat(), fc.nat()), { maxLength: 5 }),
    )
    .map(([work, mutations]) =>
      mutations.reduce((bytes, [way, a, b]) => ways[way](bytes, a, b), Buffer.from(String(scriptOf(work)))),
    );

function fullParse(bytes) {
  const values = bytes
    .toString()
    .split('\n')
    .map((text, at) => {
      try {
        return { line: at + 1, value: JSON.parse(text.trim()) };
      } catch {
        return {};
      }
    });
  const header = values.findIndex(({ value }) => value?.type === 'session' && typeof value.id === 'string');
  if (header < 0 || values[header].value.version !== 3) return undefined;
  return values.slice(header).filter(({ value }) => typeof value?.id === 'string' && value.type !== 'session');
}

/** Scans the file in small chunks, each time that it has grown to one of `sizes`. */
function scanGrowing(path, bytes, sizes, chunkBytes) {
  let [cursor, builder] = [startCursor(), undefined];
  for (const size of sizes) {
    writeFileSync(path, bytes.subarray(0, size));
    const fd = openSync(path, 'r');
    try {
      if (scanNeeded(cursor, fd) === 'restart') [cursor, builder] = [startCursor(), new SkeletonBuilder()];
      cursor = scan(fd, cursor, builder, { chunkBytes });
    } catch (error) {
      if (!(error instanceof Refusal) || size === bytes.length) throw error;
      cursor = startCursor();
    } finally {
      closeSync(fd);
    }
  }
  return builder.skeleton;
}

test('the scanner agrees with a full parse, whatever the damage, the chunk size and the steps of growth', () => {
  const path = app.home.write('a.jsonl', '');
  const growth = fc.array(fc.nat(), { maxLength: 3 });
  const property = fc.property(
    mutated({ ...OF_LINES, ...OF_BYTES }),
    growth,
    fc.integer({ min: 1, max: 600 }),
    (bytes, cuts, chunk) => {
      const expected = fullParse(bytes);
      fc.pre(expected !== undefined);
      const sizes = [...cuts.map((cut) => cut % bytes.length).sort((a, b) => a - b), bytes.length];
      const { ids, line, offset, length, parent, flags } = scanGrowing(path, bytes, sizes, chunk);
      const positions = new Map(expected.map(({ value }, at) => [value.id, at]));
      const found = ids.slice().map((_, at) => ({
        line: line[at],
        value: JSON.parse(bytes.toString('utf8', offset[at], offset[at] + length[at]).trim()),
      }));
      expect(found).toEqual(expected);
      expect([...parent]).toEqual(
        expected.map(({ value }, at) => (flags[at] & Flag.cycle ? -1 : (positions.get(value.parentId) ?? -1))),
      );
    },
  );
  fc.assert(property, runs(1000));
}, 600_000);

test('a file read as stretches gives the skeleton and the cursor of one scan, whatever the damage', async () => {
  const path = app.home.write('stretches.jsonl', '');
  const withCommit = steps(WORK, 20).map((work) => {
    const script = scriptOf([]);
    const range = ['a', 'b', 'c'].map((output) => script.tool('read', {}, output).call);
    apply(script, commitOf(script, [[range[0], range[2]]]));
    return Buffer.from(String(play(script, work)));
  });
  let joined = 0;
  const property = fc.asyncProperty(
    fc.oneof(mutated({ ...OF_LINES, ...OF_BYTES }), withCommit),
    fc.integer({ min: 2, max: 9 }),
    async (bytes, count) => {
      fc.pre(fullParse(bytes) !== undefined);
      writeFileSync(path, bytes);
      const inStretches = await scanInStretches(path, count, scanStretch);
      if (!inStretches) return;
      joined++;
      const plainScan = ({ cursor, builder }) => ({ cursor, ...plainSkeleton(builder.skeleton) });
      expect(plainScan(inStretches)).toEqual(plainScan(catchUp(path, unscanned())));
    },
  );
  await fc.assert(property, runs(600));
  expect(joined).toBeGreaterThan(400);
}, 600_000);

test('after any mix of damage a repair leaves nothing harmful, loses no message and changes no byte', async () => {
  let count = 0;
  const messagesIn = (bytes) =>
    fullParse(bytes).flatMap(({ value }) => (value.message ? JSON.stringify(value.message) : []));
  const property = fc.asyncProperty(mutated(OF_LINES), async (bytes) => {
    let path = app.home.write(`${count++}/a.jsonl`, bytes);
    const original = path;
    const { session, view, write } = await app.look(path);
    const remedies = (await app.call('diagnose', { session })).map(({ remedy }) => remedy);
    if (remedies.includes('copy'))
      path = app.service.workspace.handles.pathOf(await app.call('repairedCopy', { view }));
    else if (remedies.includes('append')) await write({ kind: 'repair' });

    const mended = await app.look(path);
    const left = await app.call('diagnose', { session: mended.session });
    expect([...left, ...mended.failedChanges].filter(({ harmful, remedy }) => harmful || remedy)).toEqual([]);
    expect(brokenPairs(resumedBy(path)).orphans).toEqual([]);
    expect(messagesIn(readFileSync(path))).toEqual(expect.arrayContaining(messagesIn(bytes)));
    expect(readFileSync(original).subarray(0, bytes.length).equals(bytes)).toBe(true);
  });
  await fc.assert(property, runs(200));
}, 600_000);
