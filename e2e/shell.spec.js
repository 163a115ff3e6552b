import AxeBuilder from '@axe-core/playwright';
import { Script } from '../test/support/script.js';
import { expect, test } from './fixtures.js';
import { openTree, runCommand, twoAttempts } from './tree-support.js';

test('the palette goes to another session, and the native menus run commands', async ({ home, launch }) => {
  const other = new Script();
  other.user('Add coupons');
  home.save(other);
  const { app, page } = await openTree({ home, launch });
  await page.keyboard.press('ControlOrMeta+p');
  await page.keyboard.type('coup');
  await expect(page.getByRole('dialog').getByRole('option')).toHaveText([/Add coupons/]);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Add coupons');

  const item = (id) =>
    app.evaluate(({ Menu }, id) => {
      const found = Menu.getApplicationMenu().getMenuItemById(id);
      return found && [found.label, found.enabled];
    }, id);
  await expect.poll(() => item('session.compare')).toEqual(['Compare branches…', false]);
  await app.evaluate(({ Menu }) => Menu.getApplicationMenu().getMenuItemById('app.shortcuts').click());
  await expect(page.getByRole('dialog', { name: 'Keyboard shortcuts' })).toContainText('Resume here');
});

test('pane sizes, collapsed panes and the theme outlast a restart', async ({ home, read }) => {
  const first = await openTree({ home, launch: read });
  const width = async ({ outline }) => Math.round((await outline.boundingBox()).width);
  await first.page.keyboard.press('ControlOrMeta+b');
  await expect.poll(async () => (await first.outline.boundingBox()).x).toBeLessThan(5);
  const before = await width(first);
  await first.page.getByRole('separator', { name: 'Resize the tree' }).press('ArrowRight');
  await expect.poll(() => width(first)).toBeGreaterThan(before);
  const resized = await width(first);
  await runCommand(first.page, 'theme dark');
  await expect.poll(() => first.app.evaluate(({ nativeTheme }) => nativeTheme.themeSource)).toBe('dark');
  await first.app.close();

  const second = await openTree({ home, launch: read });
  await expect.poll(() => width(second)).toBe(resized);
  await expect(second.page.locator('html')).toHaveAttribute('data-theme', 'dark');
  await second.page.getByRole('button', { name: 'Show or hide the library' }).click();
  await expect.poll(async () => (await second.outline.boundingBox()).x).toBeGreaterThan(150);
});

test('the keyboard alone goes round the panes and the tabs', async ({ home, read }) => {
  const { page, outline } = await openTree({ home, launch: read });
  await page.keyboard.press('ControlOrMeta+Shift+T');
  await expect(outline).toBeFocused();
  await page.keyboard.press('F6');
  await expect(page.getByRole('tabpanel').locator(':focus')).toHaveCount(1);
  await page.keyboard.press('Shift+F6');
  await expect(outline).toBeFocused();
  await runCommand(page, 'label…');
  await page.keyboard.press('Escape');
  await expect(outline).toBeFocused();

  await page.getByRole('tab', { name: 'Transcript' }).press('ArrowRight');
  await expect(page.getByRole('tab', { name: 'Changes', selected: true })).toBeFocused();
});

for (const colorScheme of ['light', 'dark']) {
  test(`axe finds nothing serious in the ${colorScheme} theme`, async ({ home, launch }) => {
    test.slow();
    const script = twoAttempts();
    script.add({ type: 'label', targetId: script.leaf, label: 'works' });
    script.compaction('Prices are cents.', script.entries[8].id);
    script.custom('midcompact-transaction', { version: 1, id: 'tx', anchorEntryId: script.leaf, startedAt: '' });
    const { page, row } = await openTree({ home, launch }, script);
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    const check = async (place) => {
      // Electron cannot open the second page that axe would otherwise use.
      const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
      const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
      const findings = serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`));
      expect.soft(findings, place).toEqual([]);
    };

    await row('Rounding breaks').click();
    await check('story');
    for (const key of ['Enter', 'Shift+L', 'd', 'i', 'right click', 'ControlOrMeta+Shift+P', 'F1', 'ControlOrMeta+,']) {
      await row('Rounding breaks').click();
      await (key === 'right click' ? row('Rounding breaks').click({ button: 'right' }) : page.keyboard.press(key));
      const popup = page.getByRole('dialog').or(page.getByRole('menu'));
      await expect(popup).toBeVisible();
      await check(key);
      await page.keyboard.press('Escape');
      await expect(popup).toBeHidden();
    }
    for (const name of ['Transcript', 'Model’s view', 'Compress']) {
      await page.getByRole('tab', { name }).click();
      await expect(page.getByRole('tabpanel', { name })).toContainText('Fix the checkout total');
      await check(name);
    }
    await runCommand(page, 'show what needs you');
    await expect(page.getByRole('tab', { name: 'Transcript' })).toBeHidden();
    await check('overview');
  });
}
