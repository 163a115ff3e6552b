import { setTimeout as sleep } from 'node:timers/promises';

/** Runs in the page. Gives the time from the last key to the end of the first frame that has `selector`. */
async function shown(selector) {
  let pressed;
  addEventListener('keydown', ({ timeStamp }) => (pressed = timeStamp), true);
  while (!document.querySelector(selector)?.checkVisibility({ visibilityProperty: true })) {
    await new Promise(requestAnimationFrame);
  }
  await scheduler.postTask(() => {}, { priority: 'user-blocking' });
  return performance.now() - pressed;
}

export const COMPRESS = ['ControlOrMeta+3', '[aria-label=Turns] [role=treeitem]'];
export const SUGGEST = ['ControlOrMeta+g', '[aria-label="The whole plan"] li button'];

/** Takes `steps`, each a key and what it brings up, and gives the time of the last. */
export async function timeSteps(page, ...steps) {
  let ms;
  for (const [key, selector] of steps) {
    await sleep(500);
    const showing = page.evaluate(shown, selector);
    await page.keyboard.press(key);
    ms = await showing;
  }
  return { ms };
}
