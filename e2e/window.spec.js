import { Script } from '../test/support/script.js';
import { expect, test } from './fixtures.js';

test('the window is sandboxed and isolated on its own scheme', async ({ home, launch }) => {
  const script = new Script();
  script.user('Fix the checkout total');
  const { app, page } = await launch([home.save(script)]);

  await expect(page.getByRole('tab', { name: 'Transcript' })).toBeVisible();
  expect(page.url()).toBe('coppice://app/');
  expect(await page.evaluate(() => [typeof require, typeof process])).toEqual(['undefined', 'undefined']);
  const preferences = await app.evaluate(({ webContents }) =>
    webContents.getAllWebContents()[0].getLastWebPreferences(),
  );
  expect(preferences).toMatchObject({ sandbox: true, contextIsolation: true, nodeIntegration: false });
});
