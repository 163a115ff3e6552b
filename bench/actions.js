import { setTimeout as sleep } from 'node:timers/promises';
import { homeOf, inWindow } from './support/window-sides.js';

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

const COMPRESS = ['ControlOrMeta+3', '[aria-label=Turns] [role=treeitem]'];
const SUGGEST = ['ControlOrMeta+g', '[aria-label="The whole plan"] li button'];
const REVIEW = ['ControlOrMeta+Enter', '[aria-label="The context after"] article'];
const COMMIT = ['ControlOrMeta+Enter', '.toast button:not(.dismiss)'];

let samples = 0;

/** Times the last of `steps`, each a key and what it brings up, in an app that has not done it before. */
const action = (title, ...steps) => ({
  title: `${title}, in M`,
  runs: 3,
  coppice: () =>
    inWindow(homeOf('M', steps.includes(COMMIT) ? `committing-${++samples}` : 'reading'), async (page) => {
      let ms;
      for (const [key, selector] of steps) {
        await sleep(500);
        const showing = page.evaluate(shown, selector);
        await page.keyboard.press(key);
        ms = await showing;
      }
      return { ms };
    }),
});

export const rows = [
  action('Open the command palette', ['ControlOrMeta+Shift+p', 'dialog [role=option]']),
  action('Show the model’s view', ['ControlOrMeta+2', '[aria-label=Context] article']),
  action('Open the workbench', COMPRESS),
  action('Suggest a plan', COMPRESS, SUGGEST),
  action('Review it', COMPRESS, SUGGEST, REVIEW),
  action('Commit it', COMPRESS, SUGGEST, REVIEW, COMMIT),
];
