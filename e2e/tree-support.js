import { Script } from '../test/support/script.js';
import { expect, outlineOf } from './fixtures.js';

/** Two attempts at one fix. Pi resumes on the second. */
export function twoAttempts(header) {
  const script = new Script(header);
  script.user('Fix the checkout total');
  script.tool('read', { path: 'src/cart.ts' }, 'const total = sum(prices)');
  script.tool('bash', { command: 'npm test' }, 'one failing: 总价 off by a cent', true);
  const fork = script.assistant('The total is summed in floats.');
  script.user('Round at the end');
  script.assistant('Rounding breaks the tax test.');
  script.leaf = fork;
  script.user('Use integer cents');
  script.assistant('All prices are cents now.');
  return script;
}

export async function openTree({ home, launch }, script = twoAttempts()) {
  const file = home.save(script);
  const { app, page } = await launch([file]);
  const outline = outlineOf(page);
  const rows = outline.getByRole('treeitem');
  await expect(rows.first()).toBeVisible();
  return {
    app,
    page,
    file,
    script,
    outline,
    rows,
    row: (name) => outline.getByRole('treeitem', { name }),
    selected: outline.getByRole('treeitem', { selected: true }),
    resumeRow: rows.filter({ has: page.getByRole('img', { name: 'Pi resumes here' }) }),
    clipboard: () => app.evaluate(({ clipboard }) => clipboard.readText()),
  };
}

export async function runCommand(page, title) {
  await page.keyboard.press('ControlOrMeta+Shift+P');
  await page.getByRole('combobox', { name: 'Command' }).fill(`>${title}`);
  await page.keyboard.press('Enter');
}

/** Selects one entry by its words, which takes zooming in to single calls. */
export async function selectEntry(page, words) {
  const outline = outlineOf(page);
  await outline.press('=');
  await outline.getByText(words).click();
}
