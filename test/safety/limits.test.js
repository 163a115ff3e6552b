import { spawnSync } from 'node:child_process';
import { truncateSync } from 'node:fs';
import { expect, test } from 'vitest';
import { LIMITS } from '../../src/core/limits.ts';
import { messageKey } from '../../src/core/midcompact/message-key.ts';
import { matchBlocks } from '../../src/core/midcompact/projection.ts';
import { twoTurns } from '../support/damage.js';
import { COPPICE } from '../support/home.js';
import { hugeLibrary } from '../support/huge.js';
import { useService } from '../support/service.js';

const app = useService();
const nested = (depth) => `${'['.repeat(depth)}${']'.repeat(depth)}`;
const nestedEntry = (depth) =>
  `{"type":"message","id":"deep","parentId":"e0000008","message":{"role":"user","content":${nested(depth)}}}\n`;
const session = (tail = '') => app.home.write('a.jsonl', twoTurns() + tail);
const commit = (plan) => ['commit', session(), app.home.write('plan.json', plan), '--yes'];
const range = { start: 'a0002', end: 'a0003', summary: 'S' };
const grown = (file, size) => (truncateSync(file, size), file);

/** Runs the command line with a small heap. The time allowed only tells a refusal from a hang. */
function capped(args, input) {
  const options = { env: app.home.env, encoding: 'utf8', timeout: 60_000, maxBuffer: Infinity, input };
  return spawnSync(process.execPath, ['--max-old-space-size=128', COPPICE, ...args], options);
}

test.each([
  ['a line of 2 GB', () => ['context', grown(session(), 2 ** 31)], 'longer than the limit of 256 MB'],
  ['endless junk', () => ['context', session('x\n'.repeat(5e6))], 'more unreadable lines than the limit'],
  ['deep nesting', () => ['context', session(nestedEntry(100_000))], 'Line 10 is nested deeper than the limit'],
  ['extreme nesting', () => ['context', session(nestedEntry(10e6))], 'more values than the limit'],
  [
    'a plan of 2 GB',
    () => commit('{}').map((arg, at) => (at === 2 ? grown(arg, 2 ** 31) : arg)),
    'larger than the limit of 32 MB',
  ],
  ['a nested plan', () => commit(`{"ranges":${nested(10e6)}}`), 'more values than the limit'],
  ['too many ranges', () => commit(JSON.stringify({ ranges: Array(LIMITS.ranges + 1).fill(range) })), 'at "ranges"'],
  [
    'too long a summary',
    () => commit(JSON.stringify({ ranges: [{ ...range, summary: 'x'.repeat(1e6 + 1) }] })),
    'ranges.0.summary',
  ],
])('%s is refused with the cause', (_, args, cause) => {
  expect(capped(args())).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining(cause) });
});

test('a line of 50 MB is read whole, whatever its text looks like', () => {
  const script = twoTurns();
  const text = '[{"\\,'.repeat(8 << 20);
  script.user(text);
  expect(app.home.json('context', app.home.save(script)).messages.at(-1).content[0].text === text).toBe(true);
});

test('7,000 sessions and one of 600 MB are listed and read with a small heap', () => {
  const file = hugeLibrary(app.home);
  const json = (...args) => JSON.parse(capped([...args, '--json']).stdout);
  expect(json('list')).toHaveLength(7001);
  expect(json('context', file).messages).toHaveLength(2);
  expect(json('doctor', file)).toEqual([]);
});

test('work that would grow with the square of the input is refused', () => {
  const script = twoTurns();
  const { results } = script.exchange(Array(LIMITS.blocks + 1).fill(['read', { path: 'a' }, 'output']));
  const { deletions } = JSON.parse(capped(['suggest', app.home.save(script), '--verbatim']).stdout);
  expect(deletions.filter(({ entryId }) => results.includes(entryId))).toEqual([]);

  const [same, other] = ['same', 'other'].map((content) => ({ role: 'user', content, timestamp: 1 }));
  const block = { messageKeys: [...Array(2000).fill(same), other].map(messageKey) };
  expect(() => matchBlocks([other, ...Array(4000).fill(same)], [block])).toThrow('too many messages are the same');
});

test('a plan from a pipe has the same limit', () => {
  expect(capped(['commit', session(), '-', '--yes'], ' '.repeat(40 << 20)).stderr).toContain('larger than the limit');
});

test('nesting just inside the limit is read, and the doctor names what is beyond it', () => {
  expect(app.home.json('context', session(nestedEntry(LIMITS.nesting - 2))).messages).toHaveLength(9);
  expect(app.home.json('doctor', session(nestedEntry(100_000)))).toMatchObject([{ line: 10, kind: 'over-limit' }]);
});

test('a request that is too large, sparse or circular is refused', async () => {
  const circular = {};
  circular.next = circular;
  for (const text of ['x'.repeat(LIMITS.requestBytes), new Array(1e9), circular]) {
    await expect(app.call('copyText', { text })).rejects.toThrow('larger than the limit');
  }
});
