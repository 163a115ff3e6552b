import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { Workbench } from '../e2e/workbench.js';
import { validateDeletion } from '../src/core/deletion/validate.ts';
import { Suggester } from '../src/core/suggest/suggester.ts';
import { contextOf, oneBranch } from './support/long-context.js';
import { timed } from './support/measure.js';
import { click, frames, framesWhile, homeOf, inWindow } from './support/window-sides.js';

const MOVES = 200;

/** Runs in the page. Gives the time just after the first frame with atoms. */
async function atomsPainted() {
  while (!document.querySelector('[aria-label=Turns] [role=treeitem]')?.checkVisibility({ visibilityProperty: true })) {
    await new Promise(requestAnimationFrame);
  }
  await scheduler.postTask(() => {}, { priority: 'user-blocking' });
  return performance.timeOrigin + performance.now() - window.pressed;
}

const inWorkbench = (name, work) => () =>
  inWindow(homeOf(name), async (page) => {
    await page.getByRole('tab', { name: 'Compress' }).hover();
    await sleep(500);
    const painting = page.evaluate(atomsPainted);
    await Promise.all([page.mouse.down(), page.mouse.up()]);
    return work(new Workbench(page), await painting);
  });

/** Makes a range of the first atoms. */
async function firstRange(bench) {
  await bench.press('Shift+ArrowRight', 'Home', 'Shift+j', 'Shift+j', 'Shift+j', 's');
  await bench.page.getByRole('group', { name: 'Not in the summary' }).getByText('This compares text').waitFor();
  await bench.settled();
}

async function dragRange(bench) {
  const { page } = bench;
  await firstRange(bench);
  const { x, y } = await page.getByTitle('Drag to move the end').boundingBox();
  await page.mouse.move(x + 20, y + 5);
  await page.mouse.down();
  const refs = bench.plan.locator('.ref');
  const before = await refs.textContent();
  const measured = await framesWhile(page, async () => {
    for (let move = 0; move < MOVES; move++) await page.mouse.move(x + 20, y - 60 + ((move * 28) % 224));
  });
  assert.notEqual(await refs.textContent(), before);
  return measured;
}

async function dragSize(bench) {
  const { page } = bench;
  await bench.suggest();
  const { x, y, width, height } = await bench.size.boundingBox();
  const moveTo = (share) => page.mouse.move(x + width * share, y + height / 2);
  const before = await bench.atoms.textContent();
  await moveTo(0.35);
  await page.mouse.down();
  const measured = await framesWhile(page, async () => {
    for (let move = 0; move < MOVES; move++) await moveTo(0.55 + 0.35 * Math.sin(move / 25));
  });
  assert.notEqual(await bench.atoms.textContent(), before);
  return measured;
}

async function type(bench) {
  const { page } = bench;
  await firstRange(bench);
  await bench.suggest();
  await bench.summary.focus();
  const text = 'The cart keeps integer cents. '.repeat(7);
  const measured = await framesWhile(page, () => page.keyboard.type(text, { delay: 25 }));
  assert.equal(await bench.summary.inputValue(), text);
  return measured;
}

/** Checks the deletion of all that can go from so many entries, `times` over. */
function validation(count, times) {
  let prepared;
  return () => {
    const context = prepared?.context ?? contextOf(oneBranch(count).entries);
    prepared ??= { context, ...new Suggester(context, { verbatim: true }).plan(0) };
    return timed(() => {
      for (let time = 0; time < times; time++) validateDeletion(context, prepared.deletions, 'standard');
    }).then(({ ms }) => ({ ms, note: `${prepared.deletions.length} targets` }));
  };
}

const smooth = (title, name, work) => ({
  title: `${title} in ${name}: 95th-percentile frame`,
  coppice: inWorkbench(name, work),
  peerName: 'the idle window',
  peer: frames(name),
  within: 1.2,
  runs: 3,
});

export const rows = [
  {
    title: 'Open the workbench on C',
    coppice: inWorkbench('C', (_bench, ms) => ({ ms })),
    peerName: 'its story',
    peer: click('C'),
    within: 2,
  },
  smooth('Drag a range', 'C', dragRange),
  smooth('Drag the size', 'M', dragSize),
  smooth('Drag the size', 'C', dragSize),
  smooth('Type a summary beside a suggestion', 'M', type),
  smooth('Type a summary beside a suggestion', 'C', type),
  {
    title: 'Validate deletions in 20,000 entries',
    coppice: validation(20_000, 1),
    peerName: 'in 5,000, four times',
    peer: validation(5000, 4),
    within: 1.5,
  },
];
