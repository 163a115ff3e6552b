import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { leaking, SECRETS } from '../test/support/secrets.js';
import { expect, test } from './fixtures.js';

test('the window previews the maskings, takes more, and saves under a name with no secret', async ({
  home,
  launch,
}) => {
  const script = leaking();
  script.user(`Now tell Initech about ${home.path}/notes`);
  const { app, page } = await launch([home.save(script)]);
  const filePath = join(home.path, 'branch.html');
  await app.evaluate(({ dialog }, filePath) => {
    dialog.showSaveDialog = async (...given) => ((globalThis.offered = given.at(-1).defaultPath), { filePath });
  }, filePath);
  await expect(page.getByRole('heading', { level: 1 })).toContainText('Deploy');
  await page.keyboard.press('ControlOrMeta+Shift+S');
  const dialog = page.getByRole('dialog', { name: 'Export this branch' });
  const maskings = dialog.getByRole('region', { name: 'What is masked' });
  await expect(maskings).toContainText('Key: anthropic');
  await dialog.getByRole('textbox').fill('Initech');
  await dialog.getByRole('checkbox', { name: /home folder/ }).check();
  await expect(maskings).toContainText(/Your word\s*Initech.*Home folder/s);
  await dialog.getByRole('button', { name: 'HTML' }).click();
  await dialog.getByRole('button', { name: 'Export' }).click();
  await expect(page.getByText('Saved as')).toBeVisible();

  const text = readFileSync(filePath, 'utf8');
  expect(text).toContain('Now tell [masked] about ~/notes');
  for (const secret of Object.values(SECRETS)) expect(text).not.toContain(secret);
  expect(await app.evaluate(() => globalThis.offered)).toMatch(/Deploy-masked\.html$/);
});
