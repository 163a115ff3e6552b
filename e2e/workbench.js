import { Script } from '../test/support/script.js';
import { IMAGE } from '../test/support/random-session.js';
import { expect, outlineOf } from './fixtures.js';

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
    this.atoms = page.getByRole('tree', { name: 'Turns' });
    this.plan = page.getByRole('region', { name: 'Plan', exact: true });
    this.figures = page.getByRole('region', { name: 'Context size' });
    this.size = page.getByRole('slider', { name: 'Size' });
    this.summary = this.plan.getByRole('textbox', { name: 'Summary' });
    this.lines = page.getByRole('grid', { name: 'What stays and what goes' });
    this.review = page.getByRole('dialog', { name: 'Review' });
  }

  static async open(page) {
    await page.getByRole('tab', { name: 'Compress' }).click();
    const bench = new Workbench(page);
    await expect(bench.atom(1)).toBeVisible();
    return bench;
  }

  /** Leaves for the story, and gives its graph. */
  async story() {
    await this.page.getByRole('tab', { name: 'Story' }).click();
    return outlineOf(this.page);
  }

  atom(number) {
    return this.atoms.locator(`[data-atom="${number - 1}"]`);
  }

  /** Clicks a row's words, clear of its buttons. */
  select(number, options) {
    return this.atom(number).locator('.words').click(options);
  }

  line(text) {
    return this.lines.getByRole('row').filter({ hasText: text });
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
    await this.drag(this.atom(first).locator('.words'), this.atom(last).locator('.words'));
    await this.button('Summarise').click();
    await this.summary.fill(summary);
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Waits until the figures are those of the draft as it is. */
  settled() {
    return expect(this.figures).toHaveAttribute('aria-busy', 'false', { timeout: 60_000 });
  }

  /** Asks for the usual suggestion, or sets the size to a share of the context. */
  async suggest(share) {
    if (share === undefined) await this.button('Suggest').click();
    else await this.size.fill(String(Math.round(share * Number(await this.size.getAttribute('max')))));
    await this.settled();
  }

  /** What becomes of the first rows, such as `KEEP d1 d1 TRIM DELETE`. `d1` is the first summary. */
  async expectMarks(marks) {
    const expected = marks.split(' ');
    const marksOf = (rows) =>
      rows.map(({ dataset: { range, way } }) =>
        range ? `d${range}` : ({ trimmed: 'TRIM', deleted: 'DELETE' }[way] ?? 'KEEP'),
      );
    await expect
      .poll(async () => (await this.atoms.getByRole('treeitem').evaluateAll(marksOf)).slice(0, expected.length))
      .toEqual(expected);
  }

  async commit() {
    await this.button('Review and commit').click();
    await this.review.getByRole('button', { name: /^Commit/ }).click();
    await expect(this.review).toBeHidden({ timeout: 30_000 });
    await expect(this.page.getByText(/^Committed\./)).toBeVisible();
  }

  /** Takes back the latest change in force. */
  async undo() {
    await this.menu('Draft actions', 'Undo the last change');
    await expect(this.page.getByText(/^Undone\./)).toBeVisible({ timeout: 30_000 });
    await this.settled();
  }
}
