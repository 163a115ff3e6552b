import { appendFileSync } from 'node:fs';
import { hugeLibrary } from '../test/support/huge.js';
import { Script } from '../test/support/script.js';
import { expect, outlineOf, showTranscript, test } from './fixtures.js';
import { probeService } from './service-support.js';

const ROUNDS = process.env.COPPICE_TEST_LONG ? 1000 : 100;
const MB = 2 ** 20;

/** What is still held after a full collection. */
async function held({ app, page, inService }) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('HeapProfiler.collectGarbage');
  await devtools.send('HeapProfiler.collectGarbage');
  const { usedSize } = await devtools.send('Runtime.getHeapUsage');
  const { nodes } = await devtools.send('Memory.getDOMCounters');
  await devtools.detach();
  const heap = () => {
    process.getBuiltinModule('node:v8').setFlagsFromString('--expose-gc');
    process.getBuiltinModule('node:vm').runInNewContext('gc')();
    return process.memoryUsage().heapUsed;
  };
  return { page: usedSize / MB, main: (await app.evaluate(heap)) / MB, service: (await inService(heap)) / MB, nodes };
}

async function probed(home, running) {
  await running.page.getByRole('tabpanel').waitFor();
  return { ...running, inService: await probeService(home, running) };
}

/** Plays `round` to warm the code and fill the caches, and then `ROUNDS` times more. */
async function expectFlat(running, round) {
  test.setTimeout(ROUNDS * 2000);
  let count = 0;
  const play = async (rounds) => {
    for (const end = count + rounds; count < end; count++) await round(count);
    return held(running);
  };
  const [before, after] = [await play(ROUNDS / 2), await play(ROUNDS)];
  if (process.env.COPPICE_TEST_LONG) console.log({ before, after });
  expect(after.page - before.page).toBeLessThan(5);
  expect(after.main - before.main).toBeLessThan(5);
  expect(after.service - before.service).toBeLessThan(5);
  expect(after.nodes).toBeLessThan(before.nodes * 1.5 + 1000);
}

const shows = (page, text) =>
  page.waitForFunction((text) => document.querySelector('[role=tabpanel]')?.textContent.includes(text), text);

test(`memory is flat over ${ROUNDS} switches of session`, async ({ home, launch }) => {
  const files = Array.from({ length: 10 }, (_, number) => {
    const script = new Script();
    for (let turn = 0; turn < 500; turn++) script.tool('read', { path: `${turn}.ts` }, 'text '.repeat(100));
    script.assistant(`End of session ${number}.`);
    return home.save(script);
  });
  const running = await probed(home, await launch([files[9]]));
  await shows(running.page, 'End of session 9.');
  await expectFlat(running, async (count) => {
    await running.app.evaluate(({ app }, file) => app.emit('second-instance', {}, [], '', { file }), files[count % 10]);
    await shows(running.page, `End of session ${count % 10}.`);
  });
});

test(`memory is flat over ${ROUNDS} appends to a live session`, async ({ home, launch }) => {
  const script = new Script();
  script.user('Keep going');
  const file = home.save(script);
  const running = await probed(home, await launch([file]));
  await showTranscript(running.page);
  await shows(running.page, 'Keep going');
  await expectFlat(running, async (count) => {
    // The first results are large, so that both caches of entries are full before the measuring starts.
    const part = { type: 'text', text: `${count} some text `.repeat(800) };
    script.tool('read', { path: `${count}.ts` }, Array(count < 50 ? 95 : 8).fill(part));
    script.assistant(`Reply ${count}.`);
    appendFileSync(file, script.lines(-3));
    await shows(running.page, `Reply ${count}.`);
  });
});

test('a session of 600 MB, 100,000 deep, opens beside 7,000 others in little memory', async ({ home, launch }) => {
  test.slow();
  const running = await probed(home, await launch([hugeLibrary(home)]));
  await outlineOf(running.page).press('End');
  await shows(running.page, 'THE END');
  await expect(outlineOf(running.page).getByText('THE END')).toBeInViewport();
  await expect(running.page.getByText(/7,?001 sessions/)).toBeVisible({ timeout: 90_000 });
  const { page, main, service } = await held(running);
  expect(Math.max(page, main, service)).toBeLessThan(150);
});
