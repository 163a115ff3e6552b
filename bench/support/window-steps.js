import { setTimeout as sleep } from 'node:timers/promises';

/** Runs in the page. Starts to wait for the time from the next key to the end of the first frame that has `selector`. */
function watchFor(selector) {
  const isThere = () => document.querySelector(selector)?.checkVisibility({ visibilityProperty: true });
  if (isThere()) throw new Error(`${selector} is there before its key`);
  let pressed;
  addEventListener('keydown', ({ timeStamp }) => (pressed = timeStamp), true);
  window.shown = (async () => {
    while (!isThere()) await new Promise(requestAnimationFrame);
    await scheduler.postTask(() => {}, { priority: 'user-blocking' });
    return performance.now() - pressed;
  })();
}

export const COMPRESS = ['ControlOrMeta+3', '[aria-label=Turns] [role=treeitem]'];
export const SUGGEST = ['ControlOrMeta+g', '[aria-label="The whole plan"] li button'];

/** Takes `steps`, each a key and what it brings up, and gives the time of the last. */
export async function timeSteps(page, ...steps) {
  let ms;
  for (const [key, selector] of steps) {
    await sleep(500);
    await page.evaluate(watchFor, selector);
    await page.keyboard.press(key);
    ms = await page.evaluate(() => window.shown);
  }
  return { ms };
}
