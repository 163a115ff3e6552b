import { appendFileSync, readFileSync } from 'node:fs';
import { whatPiSends } from '../test/support/pi.js';
import { expect, outlineOf, sessionList } from './fixtures.js';
import { fourTurns, Workbench } from './workbench.js';

/** Browse, compress, resume in real Pi, recall: the same steps on either host. */
export async function doTheMainJob(home, openWindow) {
  const { script } = fourTurns();
  const file = home.save(script);
  const page = await openWindow();

  await sessionList(page).getByRole('treeitem', { name: 'Work on cart' }).click();
  const outline = outlineOf(page);
  await expect(outline).toContainText('Work on refund');
  const saved = script.entries.length;
  script.user('One more thing');
  appendFileSync(file, script.lines(saved));
  await expect(page.getByRole('tabpanel')).toContainText('One more thing');

  const bench = await Workbench.open(page);
  await bench.summarise(2, 4, 'THE CART SUMMARY');
  await bench.summarise(6, 7, 'THE TAX SUMMARY');
  await bench.expectMarks('KEEP d1 d1 d1 KEEP d2 d2 KEEP');
  await expect(bench.figures).toContainText(/≈8(\.\d)?k\s*≈3\.\dk/);
  await bench.story();
  await expect(outline.locator('[data-glyph=draft]').first()).toBeVisible();
  await Workbench.open(page);

  await bench.button('Review and commit').click();
  const review = page.getByRole('dialog', { name: 'Review' });
  await expect(review.getByRole('region', { name: 'The context after' })).toContainText('THE CART SUMMARY');
  await expect(review).toContainText(/Your Pi 1\.11\.\d+ will obey this/);
  await expect(review).toContainText(/without the prompt cache\. It pays back after \d+ turns/);
  expect(readFileSync(file, 'utf8')).toBe(String(script));
  await review.getByRole('button', { name: 'Commit', exact: true }).click();
  await expect(review).toBeHidden();
  await bench.story();
  await expect(outline.locator('[data-glyph=commit]').first()).toBeVisible();
  await expect(outline.locator('[data-glyph=draft]')).toBeHidden();

  const { text, faults } = await whatPiSends(file);
  expect(faults).toEqual([]);
  expect(text.match(/THE \w+ SUMMARY|ORIGINAL-\w+/g)).toEqual([
    'THE CART SUMMARY',
    'THE TAX SUMMARY',
    'ORIGINAL-shipping',
    'ORIGINAL-refund',
  ]);

  await page.getByRole('tab', { name: 'Transcript' }).click();
  await page.getByRole('group', { name: 'Block c0002' }).getByText('THE TAX SUMMARY').click();
  await expect(page.getByRole('dialog')).toContainText('function taxHelper() {} // ORIGINAL-tax');
}
