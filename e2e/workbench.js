import { Script } from '../test/support/script.js';
import { IMAGE } from '../test/support/random-session.js';
import { expect } from './fixtures.js';

const filler = 'nothing to see on this line\n'.repeat(120);

/** Four turns of four atoms each: a prompt, a read, a test run and a reply. Turn n is atoms 4n+1 to 4n+4. */
export function fourTurns() {
  const script = new Script();
  const turns = ['cart', 'tax', 'shipping', 'refund'].map((name, turn) => ({
    user: script.user(`Work on ${name}`),
    read: script.tool('read', { path: `src/${name}.ts` }, [
      { type: 'text', text: `${filler}function ${name}Helper() {} // ORIGINAL-${name}` },
      ...(turn === 0 ? [IMAGE] : []),
    ]),
    run: script.tool('bash', { command: `npm test ${name}` }, `${filler}${turn + 1} passed`),
    reply: script.assistant(turn === 3 ? 'It calls cartHelper now.' : `Done with ${name}.`),
  }));
  return { script, turns };
}

/** The Compress tab, as a user handles it. Atoms are counted from 1, as their refs are. */
export class Workbench {
  constructor(page) {
    this.page = page;
    this.atoms = page.getByRole('tree', { name: 'Atoms' });
    this.plan = page.getByRole('region', { name: 'Plan' });
    this.figures = page.getByRole('region', { name: 'Context size' });
    this.summary = this.plan.getByRole('textbox', { name: 'Summary' });
  }

  static async open(page) {
    await page.getByRole('tab', { name: 'Compress' }).click();
    const bench = new Workbench(page);
    await expect(bench.atom(1)).toBeVisible();
    return bench;
  }

  atom(number) {
    return this.atoms.getByRole('treeitem').filter({ hasText: `a${String(number).padStart(4, '0')}` });
  }

  button(name) {
    return this.page.getByRole('tabpanel').getByRole('button', { name, exact: true });
  }

  async menu(name, item) {
    await this.button(name).click();
    await this.page.getByRole('menuitem', { name: item }).click();
  }

  async drag(from, to) {
    await from.hover();
    await this.page.mouse.down();
    await to.hover();
    await this.page.mouse.up();
  }

  async summarise(first, last, summary) {
    await this.drag(this.atom(first), this.atom(last));
    await this.button('Summarise').click();
    await this.summary.fill(summary);
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** What the first atoms are marked with, such as `KEEP d1 d1 DELETE`. */
  async expectMarks(marks) {
    const expected = marks.split(' ');
    await expect
      .poll(async () => (await this.atoms.locator('.fate').allInnerTexts()).slice(0, expected.length))
      .toEqual(expected);
  }

  async commit() {
    await this.button('Review and commit').click();
    await this.page
      .getByRole('dialog', { name: 'Review' })
      .getByRole('button', { name: /^Commit/ })
      .click();
    await expect(this.page.getByRole('dialog', { name: 'Review' })).toBeHidden();
    await expect(this.page.getByText('Committed.')).toBeVisible();
  }
}
