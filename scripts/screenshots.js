// Takes the pictures in docs/images from the built app on the sample library. It needs a display.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { launchApp } from '../e2e/fixtures.js';
import { Home, ROOT } from '../test/support/home.js';

const SETTLE_MS = 1200;

async function take(name, { colorScheme = 'light', language = 'en', session }, arrange) {
  const home = new Home();
  cpSync(join(ROOT, 'resources', 'sample'), home.sessionsDir, { recursive: true });
  const { app, page } = await launchApp(home, ['--force-device-scale-factor=1.25'], {
    LANGUAGE: language,
    LANG: `${language}.UTF-8`,
  });
  await page.emulateMedia({ colorScheme });
  await page.getByRole('treeitem', { name: session }).click();
  await page.getByRole('tab').first().waitFor();
  await arrange(page);
  await page.mouse.move(0, 0);
  await page.waitForTimeout(SETTLE_MS);
  await page.screenshot({ path: join(ROOT, 'docs', 'images', `${name}.png`) });
  await app.close();
  home.remove();
}

async function suggest(page) {
  await page.getByRole('tab').nth(2).click();
  await page.getByRole('tabpanel').locator('[role=status] .primary').click();
}

await take('compress', { session: 'Add coupon codes' }, suggest);
await take('compress-zh', { session: 'Add coupon codes', language: 'zh_CN' }, suggest);
await take('tree', { session: 'Fix the checkout total', colorScheme: 'dark' }, (page) =>
  page.getByText('Compressed 1 range').first().click(),
);
await take('model-view', { session: 'Fix the checkout total' }, (page) => page.getByRole('tab').nth(1).click());
