import { readFileSync } from 'node:fs';
import { codeOf, sessionAfter } from '../test/support/work.js';
import { expect, test } from './fixtures.js';
import { Workbench } from './workbench.js';

const sent = (home, file) => JSON.stringify(home.json('context', file).messages);
const escaped = (text) => JSON.stringify(text).slice(1, -1);

test('a suggestion’s trims are reviewed, committed, recalled and undone', async ({ home, launch }) => {
  const file = home.save(sessionAfter());
  const original = sent(home, file);
  const { page } = await launch([file]);
  const bench = await Workbench.open(page);
  await bench.suggest();
  await expect(page.getByRole('region', { name: 'Context size' })).toContainText(/−6[456]%/);

  await bench.select(4);
  await expect(bench.atom(4)).toContainText(/read.*src/);
  await bench.line('lines cut').first().getByRole('button', { name: 'Show' }).click();
  await expect(bench.lines).toContainText('export function');
  const [, name] = /function (\w+)Part/.exec(await bench.lines.textContent());
  await bench.button('Keep all').click();
  await bench.commit();
  expect(sent(home, file)).toContain(escaped(codeOf(name)));
  expect(sent(home, file)).toContain('lines cut');

  await page.getByRole('tab', { name: 'Model’s view' }).click();
  await page
    .getByRole('button', { name: /messages? trimmed/ })
    .first()
    .click();
  await expect(page.getByRole('dialog')).toContainText('as stored');
  await expect(page.getByRole('dialog')).not.toContainText('lines cut');
  home.json('undo', file, '--yes');
  expect(sent(home, file)).toBe(original);
});

test('a keep rule set in Settings holds in the window and on the command line', async ({ home, launch }) => {
  const plan = codeOf('plan');
  const file = home.save(sessionAfter((script) => script.tool('read', { path: 'docs/plan.md' }, plan)));
  const copy = home.write('copy.jsonl', readFileSync(file));
  const { page } = await launch([file]);
  const bench = await Workbench.open(page);
  await page.keyboard.press('Control+,');
  await page.getByRole('textbox', { name: 'What to keep' }).fill('docs/*.md');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('button', { name: 'Remove the rule docs/*.md' })).toBeVisible();
  await page.keyboard.press('Escape');

  await bench.suggest(0.2);
  await bench.commit();
  home.json(
    'commit',
    copy,
    home.write('plan.json', JSON.stringify(home.json('suggest', copy, '--depth', 'deep'))),
    '--yes',
  );
  for (const shortened of [file, copy]) expect(sent(home, shortened)).toContain(escaped(plan));
});
