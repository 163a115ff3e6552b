// Takes the pictures in docs/images from the built app on the sample library. It needs a display.
// Arguments name the pictures to take, if not all.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { launchApp } from '../e2e/fixtures.js';
import { Home, ROOT } from '../test/support/home.js';
import { demoSession } from './demo-session.js';

const SETTLE_MS = 1200;

/** The long session, with the work of its first turns summarised. */
function saveDemo(home) {
  const file = home.save(demoSession());
  const ranges = [
    { start: 'a0002', end: 'a0018', topic: 'Two faults', summary: 'Tax ignores the discount, and totals are floats.' },
  ];
  home.json('commit', file, home.write('plan.json', JSON.stringify({ ranges })), '--yes');
}

async function take(name, { colorScheme = 'light', language = 'en', session }, arrange) {
  if (process.argv.length > 2 && !process.argv.includes(name)) return;
  const home = new Home();
  cpSync(join(ROOT, 'resources', 'sample'), home.sessionsDir, { recursive: true });
  saveDemo(home);
  const { app, page } = await launchApp(home, ['--force-device-scale-factor=1.25'], {
    LANGUAGE: language,
    LANG: `${language}.UTF-8`,
  });
  await page.emulateMedia({ colorScheme });
  await page.getByRole('treeitem', { name: session }).click();
  await page.getByRole('tab').first().waitFor();
  await arrange(page);
  await page.mouse.move(600, 2);
  await page.waitForTimeout(SETTLE_MS);
  await page.screenshot({ path: join(ROOT, 'docs', 'images', `${name}.png`) });
  await app.close();
  home.remove();
}

async function suggest(page) {
  await page.keyboard.press('ControlOrMeta+3');
  await page.getByRole('slider').waitFor();
  await page.keyboard.press('ControlOrMeta+g');
  await page.locator('.overview li button:has([data-glyph=trim])').first().click();
  await page.getByRole('grid').waitFor();
}

await take('compress', { session: 'Exact totals' }, suggest);
await take('compress-zh', { session: 'Exact totals', language: 'zh_CN' }, suggest);
await take('story', { session: 'Exact totals' }, () => {});
await take('chapters', { session: 'Exact totals', colorScheme: 'dark' }, (page) =>
  page.getByRole('button', { name: 'Chapters' }).click(),
);
await take('changes', { session: 'Exact totals' }, async (page) => {
  await page.keyboard.press('ControlOrMeta+4');
  await page.getByRole('option', { name: /^cart.ts/ }).click();
});
await take('model-view', { session: 'Fix the checkout total' }, (page) => page.keyboard.press('ControlOrMeta+2'));
