import { chmodSync, copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { oracle, whatPiSends } from '../test/support/pi.js';
import { expect, test } from './fixtures.js';
import { openTree, runCommand, twoAttempts } from './tree-support.js';

function inPi(home, file) {
  const copy = join(home.path, `${crypto.randomUUID()}.copy`);
  copyFileSync(file, copy);
  const session = oracle.SessionManager.open(copy);
  return { session, context: JSON.stringify(session.buildSessionContext().messages) };
}

const madeBeside = (file) =>
  readdirSync(dirname(file)).flatMap((name) => (name === basename(file) ? [] : join(dirname(file), name)));

test('Pi resumes on the chosen branch, with the summary of the one left', async ({ home, launch }) => {
  const { page, file, script, row, resumeRow } = await openTree({ home, launch });
  await row('Rounding breaks').click();
  await page.keyboard.press('Enter');
  const dialog = page.getByRole('dialog', { name: 'Resume here' });
  await dialog.getByRole('button', { name: 'After this turn' }).click();
  await dialog.getByRole('textbox', { name: 'Summary of the branch being left' }).fill('Cents needed a migration.');
  await dialog.getByRole('button', { name: 'Resume here' }).click();
  await expect(resumeRow).toContainText('Cents needed a migration.');

  const { text, faults } = await whatPiSends(file);
  expect(text).toMatch(/Rounding breaks.*Cents needed a migration/);
  expect(text).not.toContain('Use integer cents');
  expect(faults).toEqual([]);
  expect(readFileSync(file, 'utf8').startsWith(String(script))).toBe(true);
});

test('resuming on a prompt goes before it and hands it back', async ({ home, launch }) => {
  const { page, file, row, resumeRow, clipboard } = await openTree({ home, launch });
  await row('Round at the end').click();
  await page.keyboard.press('Enter');
  await page.keyboard.press('Enter');
  await page.getByRole('dialog', { name: 'Your message' }).getByRole('button', { name: 'Copy', exact: true }).click();
  await expect.poll(clipboard).toBe('Round at the end');
  await expect(resumeRow).toContainText('summed in floats');

  const { text } = await whatPiSends(file);
  expect(text).toContain('summed in floats');
  expect(text).not.toMatch(/Round at the end|integer cents/);
});

test('a label and a name read back in Pi, and leave it where it was', async ({ home, launch }) => {
  const { page, file, script, row, resumeRow } = await openTree({ home, launch });
  const before = inPi(home, file).context;
  const enter = async (key, name, text) => {
    await page.keyboard.press(key);
    await page.getByRole('textbox', { name }).fill(text);
    await page.keyboard.press('Enter');
    await expect(page.getByRole('dialog')).toBeHidden();
  };
  await row('Rounding breaks').click();
  await enter('Shift+L', 'Label', 'dead end');
  await expect(row('Rounding breaks')).toContainText('dead end');
  await enter('F2', 'Session name', '<b>Checkout</b> 总价');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('<b>Checkout</b> 总价');
  await expect(resumeRow).toContainText('All prices');

  const { id } = script.entries[6];
  const { session, context } = inPi(home, file);
  expect([session.getLabel(id), session.getSessionName(), context]).toEqual([
    'dead end',
    '<b>Checkout</b> 总价',
    before,
  ]);
  await enter('Shift+L', 'Label', '');
  expect(inPi(home, file).session.getLabel(id)).toBeUndefined();
});

test('a fork stops before its prompt, and Pi continues it', async ({ home, launch }) => {
  const { page, file, script, row, rows } = await openTree({ home, launch });
  await row('Use integer cents').click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Fork from here' }).click();
  await expect(page.getByRole('textbox', { name: 'Your message' })).toHaveValue('Use integer cents');
  await page.keyboard.press('Escape');
  await expect(rows).toHaveCount(1);

  const [fork] = madeBeside(file);
  expect(inPi(home, fork).session.getHeader().parentSession).toBe(file);
  const { text } = await whatPiSends(fork);
  expect(text).toContain('summed in floats');
  expect(text).not.toMatch(/Round at the end|integer cents/);
  expect(readFileSync(file, 'utf8')).toBe(String(script));
});

test('a clone holds the branch being read', async ({ home, launch }) => {
  const { page, file, row, resumeRow } = await openTree({ home, launch });
  await row('Round at the end').click();
  await runCommand(page, 'clone');
  await expect(resumeRow).toContainText('Rounding breaks');
  const { context } = inPi(home, madeBeside(file)[0]);
  expect(context).toContain('Rounding breaks');
  expect(context).not.toContain('integer cents');
});

test('two branches are compared from where they part', async ({ home, launch }) => {
  const { page, row, selected } = await openTree({ home, launch });
  await row('All prices').click();
  await page.keyboard.press('d');
  const dialog = page.getByRole('dialog', { name: 'Compare branches' });
  const [left, right] = ['Left', 'Right'].map((side) => dialog.getByRole('region', { name: `${side} branch` }).first());
  await expect(dialog).toContainText(/They part after\s*The total is summed in floats/);
  await expect(left).toContainText('All prices are cents now.');
  await expect(right).toContainText('Rounding breaks the tax test.');
  await expect(dialog).not.toContainText('Fix the checkout total');
  await right.getByRole('button', { name: 'Read this branch' }).click();
  await expect(selected).toContainText('Rounding breaks');
});

test('the branch being read is exported as Markdown, and as JSONL that Pi opens', async ({ home, launch }) => {
  const { app, page, row } = await openTree({ home, launch });
  await app.evaluate(({ dialog }, folder) => {
    dialog.showSaveDialog = async ({ defaultPath }) => ({ filePath: `${folder}/${defaultPath}` });
  }, home.path);
  await row('Round at the end').click();
  const [markdown, jsonl] = ['md', 'jsonl'].map((type) => join(home.path, `Fix-the-checkout-total.${type}`));
  for (const command of ['export markdown', 'export jsonl']) {
    await runCommand(page, command);
    await page.getByRole('button', { name: 'Export', exact: true }).click();
  }
  await expect.poll(() => existsSync(markdown) && existsSync(jsonl)).toBe(true);

  for (const text of [readFileSync(markdown, 'utf8'), inPi(home, jsonl).context]) {
    expect(text).toMatch(/Fix the checkout total.*const total = sum.*Rounding breaks/s);
    expect(text).not.toContain('integer cents');
  }
});

test('a terminal starts Pi on the session, in a folder with an awkward name', async ({ home, launch }) => {
  test.skip(process.platform !== 'linux', 'The stand-in terminal is a Linux one.');
  const cwd = join(home.path, `it's $(echo a) "b"; c`);
  mkdirSync(cwd);
  const said = join(home.path, 'said');
  const terminal = home.write('terminal', '#!/bin/sh\nshift\nexec "$@"\n');
  const pi = home.write(
    'my pi',
    `#!/bin/sh\n[ "$1" = --help ] && exec echo --session --provider\nprintf '%s\\n' "$PWD" "$@" > '${said}'\n`,
  );
  for (const program of [terminal, pi]) chmodSync(program, 0o755);
  const { page, file, clipboard } = await openTree({ home, launch }, twoAttempts({ cwd }));

  await page.keyboard.press('Control+,');
  await page.getByRole('textbox', { name: 'Terminal' }).fill(terminal);
  await page.getByRole('textbox', { name: 'Pi’s path' }).fill(pi);
  await page.keyboard.press('Tab');
  await expect(page.getByRole('dialog')).toContainText('~/my pi');
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Open in a terminal' }).click();
  await expect.poll(() => readFileSync(said, 'utf8')).toBe(`${cwd}\n--session\n${file}\n`);

  await runCommand(page, 'copy the command');
  await expect.poll(clipboard).toBe(`cd '${home.path}/it'\\''s $(echo a) "b"; c' && '${pi}' --session ${file}`);
});
