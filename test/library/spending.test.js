import { appendFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { neighbourOf, splitDays, unitAround } from '../../src/core/library/days.ts';
import { asking, usage } from '../support/library.js';
import { useService } from '../support/service.js';

const app = useService();

/** New input costs ten dollars a million tokens, cached input one, and output nothing. */
function paid(input, cacheRead, output = 100) {
  const cost = { input: input * 1e-5, cacheRead: cacheRead * 1e-6, output: 0 };
  return { usage: { input, cacheRead, output, cacheWrite: 0, cost: { ...cost, total: cost.input + cost.cacheRead } } };
}

function spent(start, dollars, header) {
  const script = asking('Work', { start, ...header });
  script.assistant('Done', usage(1000, dollars));
  return script;
}

test('usage counts both of its days, however old, and what a fork copied once', () => {
  const old = spent(new Date(2019, 2, 1, 0, 5).getTime(), 1.25);
  const parentSession = app.home.save(old);
  old.header = { ...old.header, id: 'fork', parentSession, timestamp: new Date(2019, 2, 2).toISOString() };
  old.clock = new Date(2019, 2, 3, 23, 55).getTime();
  old.assistant('Only in the fork', { ...usage(500, 104.07), model: 'other' });
  app.home.save(old);
  app.home.save(spent(new Date(2019, 2, 4, 0, 5).getTime(), 7, { cwd: '/home/dev/infra' }));

  expect(app.home.json('usage', '--from', '2019-03-01', '--to', '2019-03-03')).toMatchObject({
    cost: 105.32,
    tokens: 1500,
    byDay: [
      { day: '2019-03-01', cost: 1.25, tokens: 1000 },
      { day: '2019-03-03', cost: 104.07, tokens: 500 },
    ],
    byProject: [{ project: '/home/dev/shop', cost: 105.32 }],
    byModel: [{ model: 'other' }, { model: 'claude-sonnet-4-5' }],
  });
  expect(app.home.run('usage').stdout).toContain('$112.32');
  expect(app.home.run('usage', '--from', '2019-02-30')).toMatchObject({ status: 1, stderr: /not a day/ });
  expect(app.home.run('usage', '--from', '2019-03-02', '--to', '2019-03-01').stderr).toContain('is after');
});

test('a tool pays for its output in every request that holds it, and a pause loses the cache', () => {
  const script = asking('Work');
  script.exchange([['read', { path: 'a.ts' }, 'text']], [], paid(1000, 0));
  script.exchange([['bash', { command: 'ls' }, 'a.ts']], [], paid(10_100, 1000));
  const file = app.home.save(script);
  app.home.json('list');
  const from = script.entries.length;
  script.assistant('Done', paid(2100, 11_100));
  script.clock += 10 * 60_000;
  script.user('More');
  script.assistant('Done', paid(13_400, 0));
  appendFileSync(file, script.lines(from));

  const { byTool, cacheMisses } = app.home.json('usage');
  expect(cacheMisses).toEqual([{ cause: 'pause', tokens: 13_200, cost: expect.closeTo(13_200 * 9e-6, 6) }]);
  expect(byTool).toEqual([
    { tool: 'read', tokens: 30_000, cost: expect.closeTo(0.1 + 0.01 + 0.1, 2) },
    { tool: 'bash', tokens: 4000, cost: expect.closeTo(0.02 + 0.02, 4) },
  ]);
});

test('days are those of the page’s time zone', async () => {
  app.home.save(spent(Date.UTC(2026, 5, 1, 18, 20), 1));
  await vi.waitUntil(async () => (await app.call('library', { since: 0 })).rows !== '[]', 30_000);
  const dayIn = async (timeZone) => JSON.parse(await app.call('spending', { timeZone }))[0].day;
  expect(await Promise.all(['America/Los_Angeles', 'Asia/Kolkata', 'Asia/Kathmandu'].map(dayIn))).toEqual([
    '2026-06-01',
    '2026-06-01',
    '2026-06-02',
  ]);
});

test('weeks and months follow the calendar', () => {
  expect(unitAround('2027-01-03', 'week')).toEqual({ from: '2026-12-28', to: '2027-01-03' });
  expect(neighbourOf(unitAround('2024-03-31', 'month'), -1)).toEqual({ from: '2024-02-01', to: '2024-02-29' });
  expect(neighbourOf({ from: '2024-03-02', to: '2024-03-04' }, 1)).toEqual({ from: '2024-03-05', to: '2024-03-07' });
  expect(splitDays({ from: '2024-01-30', to: '2024-03-01' }, 'month').map(({ to }) => to)).toEqual([
    '2024-01-31',
    '2024-02-29',
    '2024-03-01',
  ]);
});
