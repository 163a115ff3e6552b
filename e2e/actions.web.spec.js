import { text } from 'node:stream/consumers';
import { expect, test } from './fixtures.js';
import { runCommand, twoAttempts } from './tree-support.js';

test('a browser downloads an export, and offers no terminal', async ({ home, serve, page }) => {
  await page.goto(await serve([home.save(twoAttempts())]));
  await expect(page.getByRole('heading', { name: 'Fix the checkout total' })).toBeVisible();
  const downloading = page.waitForEvent('download');
  await runCommand(page, 'export markdown');
  await page.getByRole('button', { name: 'Export', exact: true }).click();
  const download = await downloading;
  expect(download.suggestedFilename()).toBe('Fix-the-checkout-total.md');
  expect(await text(await download.createReadStream())).toContain('All prices are cents now.');
  await expect(page.getByRole('button', { name: 'Open in a terminal' })).toBeHidden();
});
