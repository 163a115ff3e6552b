import { dirname } from 'node:path';
import { asking, usage } from '../test/support/library.js';
import { expect, sessionList, test } from './fixtures.js';

test('in a browser a folder is added by its path', async ({ home, serve, page }) => {
  const folder = dirname(home.write('archive/old.jsonl', String(asking('An archived question'))));
  await page.goto(await serve());
  await page.getByRole('button', { name: 'Add a folder…' }).click();
  await page.getByRole('textbox', { name: 'Folder' }).fill(`${folder}-absent`);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toContainText('is not a folder');
  await page.getByRole('textbox', { name: 'Folder' }).fill(folder);
  await page.keyboard.press('Enter');
  await expect(sessionList(page).getByRole('treeitem', { name: 'An archived question' })).toBeVisible();
});

test.describe('in another time zone than the server’s', () => {
  test.use({ timezoneId: 'Pacific/Kiritimati' });

  test('spending has today', async ({ home, serve, page }) => {
    const script = asking('Just now', { start: Date.now() - 10_000 });
    script.assistant('Done', usage(1000, 3.48));
    home.save(script);
    await page.goto(await serve());
    await page.getByRole('button', { name: 'Spending', exact: true }).click();
    await page.getByRole('button', { name: 'Latest 30 days' }).click();
    await page.getByRole('menuitem', { name: 'Today' }).click();
    await expect(page.getByRole('region', { name: 'By day' }).getByRole('button')).toHaveAccessibleName(/\$3\.48/);
  });
});

test('adding a folder says that it leaves the sample, and takes a pasted path', async ({ home, serve, page }) => {
  const folder = dirname(home.write('my archive/old.jsonl', String(asking('An archived question'))));
  await page.goto(await serve());
  await page.getByRole('button', { name: 'Open the sample library' }).click();
  await expect(page.getByRole('button', { name: 'Leave' })).toBeVisible();
  await page.getByRole('button', { name: 'Session folders' }).click();
  await page.getByRole('textbox', { name: 'Folder' }).fill(`"${folder}" `);
  await page.keyboard.press('Enter');
  await expect(page.getByText('You have left the sample')).toBeVisible();
  await expect(sessionList(page).getByRole('treeitem', { name: 'An archived question' })).toBeVisible();
});
