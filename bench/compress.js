import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { validateDeletion } from '../src/core/deletion/validate.ts';
import { Suggester } from '../src/core/suggest/suggester.ts';
import { contextOf, oneBranch } from './support/long-context.js';
import { timed } from './support/measure.js';
import { click, frames, framesWhile, homeOf, inWindow } from './support/window-sides.js';

const MOVES = 200;

/** Runs in the page. Gives the time just after the first frame with atoms. */
async function atomsPainted() {
  while (!document.querySelector('[aria-label=Atoms] [role=treeitem]')?.checkVisibility({ visibilityProperty: true })) {
    await new Promise(requestAnimationFrame);
  }
  await scheduler.postTask(() => {}, { priority: 'user-blocking' });
  return performance.timeOrigin + performance.now() - window.pressed;
}

const inWorkbench = (work) => () =>
  inWindow(homeOf('C'), async (page) => {
    await page.getByRole('tab', { name: 'Compress' }).hover();
    await sleep(500);
    const painting = page.evaluate(atomsPainted);
    await Promise.all([page.mouse.down(), page.mouse.up()]);
    return work(page, await painting);
  });

/** Makes a range of the first atoms, and gives the place of its lower handle. */
async function firstRange(page) {
  const atoms = page.getByRole('tree', { name: 'Atoms' }).getByRole('treeitem');
  await atoms.nth(0).click();
  await atoms.nth(3).click({ modifiers: ['Shift'] });
  await page.keyboard.press('s');
  await page.getByRole('group', { name: 'Not in the summary' }).waitFor();
  return page.getByTitle('Drag to move the end').boundingBox();
}

async function drag(page) {
  const { x, y } = await firstRange(page);
  await page.mouse.move(x + 20, y + 5);
  await page.mouse.down();
  const range = page.getByRole('group', { name: 'Range d1' }).locator('.mono').first();
  const before = await range.textContent();
  const measured = await framesWhile(page, async () => {
    for (let move = 0; move < MOVES; move++) await page.mouse.move(x + 20, y - 60 + ((move * 28) % 224));
  });
  assert.notEqual(await range.textContent(), before);
  return measured;
}

async function type(page) {
  await firstRange(page);
  const text = 'The cart keeps integer cents. '.repeat(7);
  const measured = await framesWhile(page, () => page.keyboard.type(text, { delay: 25 }));
  assert.equal(await page.getByRole('textbox', { name: 'Summary' }).inputValue(), text);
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

const smooth = (title, work) => ({
  title: `${title} in C: 95th-percentile frame`,
  coppice: inWorkbench(work),
  peerName: 'the idle window',
  peer: frames('C'),
  within: 1.2,
  runs: 3,
});

export const rows = [
  {
    title: 'Open the workbench on C',
    coppice: inWorkbench((_page, ms) => ({ ms })),
    peerName: 'its story',
    peer: click('C'),
    within: 2,
  },
  smooth('Drag a range', drag),
  smooth('Type a summary', type),
  {
    title: 'Validate deletions in 20,000 entries',
    coppice: validation(20_000, 1),
    peerName: 'in 5,000, four times',
    peer: validation(5000, 4),
    within: 1.5,
  },
];
