import { dirname } from 'node:path';
import { asking } from '../test/support/library.js';
import { expect, test } from './fixtures.js';

test('in a browser a folder is added by its path', async ({ home, serve, page }) => {
  const folder = dirname(home.write('archive/old.jsonl', String(asking('An archived question'))));
  await page.goto(await serve());
  await page.getByRole('button', { name: 'Add a folder…' }).click();
  await page.getByRole('textbox', { name: 'Folder' }).fill(`${folder}-absent`);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toContainText('is not a folder');
  await page.getByRole('textbox', { name: 'Folder' }).fill(folder);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('treeitem', { name: 'An archived question' })).toBeVisible();
});
