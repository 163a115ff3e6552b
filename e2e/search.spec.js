import { appendFileSync } from 'node:fs';
import { asking } from '../test/support/library.js';
import { expect, sessionList, test } from './fixtures.js';

test('hits are grouped, open up on request, follow the disk, and reveal a folded row', async ({ home, launch }) => {
  const quiet = asking('Set up oauth for the blog', { cwd: '/home/dev/blog' });
  const file = home.save(quiet);
  const busy = asking('A busy session');
  for (let count = 0; count < 80; count++) busy.assistant(`auth step ${count}`);
  home.save(busy);
  const { page } = await launch();
  await sessionList(page).getByRole('treeitem', { name: 'blog', level: 1 }).click();
  const row = sessionList(page).getByRole('treeitem', { name: 'Set up oauth' });
  await expect(row).toBeHidden();

  await page.keyboard.press('ControlOrMeta+k');
  await page.keyboard.type('auth');
  const options = page.getByRole('dialog').getByRole('option');
  await expect(options).toHaveText([/step/, /step/, /step/, 'More in this session', /oauth/]);
  quiet.assistant('The author is you.');
  appendFileSync(file, quiet.lines(1));
  await expect(options).toHaveCount(6);
  await options.filter({ hasText: 'More in this session' }).click();
  await expect(options).toHaveCount(82);
  await options.filter({ hasText: 'oauth' }).click();
  await expect(row).toHaveAttribute('aria-selected', 'true');
});

test('a path in the palette leads to the prompts and diffs behind a file', async ({ home, launch }) => {
  const script = asking('Start on the shop');
  script.tool('read', { path: 'src/cart.ts' }, 'const total = price;');
  script.user('Use integer cents everywhere');
  script.tool('edit', { path: 'src/cart.ts', edits: [{ oldText: 'price', newText: 'cents' }] }, 'Done.');
  home.save(script);
  const { page } = await launch();
  await expect(sessionList(page).getByRole('treeitem', { name: 'Start on the shop' })).toBeVisible();
  await expect(page.getByRole('progressbar')).toBeHidden();

  await page.keyboard.press('ControlOrMeta+p');
  await page.keyboard.type('cart.ts');
  await page.getByRole('option', { name: 'src/cart.ts' }).click();
  const dialog = page.getByRole('dialog', { name: 'File history' });
  await expect(dialog.getByRole('option')).toContainText('1 edit · 1 read');
  await expect(dialog.getByRole('insertion')).toHaveText('cents');
  await dialog.getByRole('button', { name: 'Use integer cents everywhere' }).click();
  await expect(page.getByRole('tabpanel', { name: 'Transcript' })).toContainText('Use integer cents everywhere');
});
