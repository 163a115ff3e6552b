import { appendFileSync, readFileSync, renameSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { DAMAGE, twoTurns } from '../test/support/damage.js';
import { apply, commitOf } from '../test/support/random-session.js';
import { expect, showTranscript, test } from './fixtures.js';
import { fourTurns, Workbench } from './workbench.js';
import { callInPage } from './service-support.js';

const transcriptOf = (page) => page.getByRole('region', { name: 'Transcript' });
const damageOf = (page) => page.getByRole('status', { name: 'Damage in this session' });
const sent = (home, file) => JSON.stringify(home.json('context', file).messages);

/** Opens a file as a second `coppice FILE` does. */
const show = (app, file) => app.evaluate(({ app }, file) => app.emit('second-instance', {}, [], '', { file }), file);

test('each kind of damage is named by its line, and mended with one click', async ({ home, launch }) => {
  test.slow();
  const { app, page } = await launch();
  for (const [name, { text, finds, remedy }] of Object.entries(DAMAGE)) {
    await test.step(name, async () => {
      const original = text().replace('SECOND reply', `SECOND reply to ${name}`);
      const file = home.write(`${name}/session.jsonl`, original);
      await show(app, file);
      await damageOf(page)
        .getByRole('button', { name: remedy ? 'Repair…' : 'Details' })
        .click();
      const dialog = page.getByRole('dialog', { name: 'Damage in this session' });
      await expect(dialog.getByRole('listitem')).toContainText(finds.map((found) => `Line ${found.split('@')[1]}`));
      if (remedy) await dialog.getByRole('button', { name: remedy === 'copy' ? /repaired copy/ : /^Repair/ }).click();
      else await page.keyboard.press('Escape');
      await expect(dialog).toBeHidden();

      if (remedy === 'copy') await expect(damageOf(page)).toBeHidden();
      await showTranscript(page);
      await expect(transcriptOf(page)).toContainText(`SECOND reply to ${name}`);
      if (remedy) await expect(transcriptOf(page)).toContainText('FIRST prompt');
      const now = readFileSync(file, 'utf8');
      expect([now.startsWith(original), now.length > original.length]).toEqual([true, remedy === 'append']);
      if (!remedy) await page.getByRole('button', { name: 'Hide this notice' }).click();
      await show(app, home.write('empty.jsonl', ''));
      await expect(page.getByText('This is not a Pi session: the file is empty.')).toBeVisible();
    });
  }
});

test('CRLF and line separators show as usual, and an unfinished line shows when it ends', async ({ home, read }) => {
  const script = twoTurns();
  script.user('one\u2028two');
  const text = String(script).replaceAll('\n', '\r\n\r\n');
  script.assistant('the late reply');
  const file = home.write('a.jsonl', text + script.lines(-1).slice(0, 50));
  const { page } = await read([file]);
  await expect(transcriptOf(page)).toContainText(/FIRST prompt.*one\stwo/s);
  await expect(damageOf(page)).toContainText('The last line is unfinished');
  appendFileSync(file, script.lines(-1).slice(50));
  await expect(transcriptOf(page)).toContainText('the late reply');
  await expect(damageOf(page)).toBeHidden();
});

test('a commit that was cut short or left behind is settled with one click', async ({ home, launch }) => {
  const { app, page } = await launch();
  for (const [choice, has] of [
    ['Finish', 'THE SUMMARY'],
    ['Undo', 'FIRST reply'],
    ['Apply again', 'THE SUMMARY'],
    ['Dismiss', 'FIRST reply'],
  ]) {
    const script = twoTurns();
    apply(script, commitOf(script, [['e0000002', 'e0000004', 'THE SUMMARY']]));
    const isCut = choice === 'Finish' || choice === 'Undo';
    const file = home.write(`${choice}.jsonl`, String(script));
    if (isCut) truncateSync(file, String(script).length - script.lines(9).length + 30);
    await show(app, file);
    if (!isCut) {
      script.leaf = 'e0000008';
      script.user('from the Pi that never saw it');
      appendFileSync(file, script.lines(-1));
    }
    const notice = page.getByRole('alert').filter({ hasText: isCut ? 'cut short' : 'left behind' });
    await notice.getByRole('button', { name: choice }).click();
    await expect(notice).toBeHidden();
    expect(sent(home, file)).toContain(has);
    expect(sent(home, file).includes('never saw it')).toBe(!isCut);
  }
});

test('the view follows a file that is replaced, shortened, deleted or moved, and the draft survives', async ({
  home,
  read,
}) => {
  const { script } = fourTurns();
  const file = home.save(script);
  const { page } = await read([file]);
  const bench = await Workbench.open(page);
  await bench.summarise(2, 4, 'my summary');
  const replace = (text) => (writeFileSync(`${file}.new`, text), renameSync(`${file}.new`, file));
  const expectDraft = async (prompt) => {
    await expect(bench.atom(1)).toContainText(prompt);
    await bench.expectMarks('KEEP d1 d1 d1 KEEP');
    await bench.select(2);
    await expect(bench.summary).toHaveValue('my summary');
  };

  replace(String(script).replace('Work on cart', 'Work on basket'));
  await expectDraft('Work on basket');
  writeFileSync(file, String(script).slice(0, -script.lines(12).length));
  await expect(bench.atom(9)).toBeHidden();
  await expectDraft('Work on cart');

  rmSync(file);
  const gone = page.getByRole('alert').filter({ hasText: 'Your drafts are kept' });
  await expect(gone).toContainText('does not exist');
  replace(String(script));
  await expect(gone).toBeHidden();
  await expectDraft('Work on cart');

  const moved = file.replace('.jsonl', '-moved.jsonl');
  renameSync(file, moved);
  script.entries[0].message.content[0].text = 'Work on trolley';
  await expect(async () => {
    expect(home.json('status', moved).draft.ranges).toHaveLength(1);
    await expect(gone).toBeHidden({ timeout: 1000 });
  }).toPass();
  writeFileSync(moved, String(script));
  await expectDraft('Work on trolley');
});

test('a page that dies comes back with the draft', async ({ home, read }) => {
  const { app, page } = await read([home.save(fourTurns().script)]);
  const bench = await Workbench.open(page);
  await bench.summarise(2, 4, 'typed before the crash');
  // Playwright does not follow a page through a crash, so the main process looks for us.
  const inPage = (code) =>
    app.evaluate(({ webContents }, code) => webContents.getAllWebContents()[0].executeJavaScript(code), code);
  await expect
    .poll(() => inPage(`(${callInPage})(['lastBookmark', {}])`))
    .toMatchObject({ value: { tab: 'compress' } });

  await app.evaluate(({ webContents }) => {
    const [contents] = webContents.getAllWebContents();
    const reloaded = new Promise((resolve) => contents.once('did-finish-load', resolve));
    process.kill(contents.getOSProcessId(), 'SIGKILL');
    return reloaded;
  });
  await expect
    .poll(() => inPage('document.body.innerText + document.querySelector("textarea")?.value'))
    .toContain('typed before the crash');
});

test('the notice of a repair takes it back', async ({ home, launch }) => {
  const file = home.write('broken.jsonl', String(twoTurns()).replace('FIRST output', 'FIRST \\* output'));
  const before = sent(home, file);
  const { page } = await launch([file]);
  await damageOf(page).getByRole('button', { name: 'Repair…' }).click();
  await page.getByRole('button', { name: 'Repair the session' }).click();
  await expect.poll(() => sent(home, file)).toContain('FIRST prompt');
  await page.getByRole('status').getByRole('button', { name: 'Undo', exact: true }).click();
  await expect(page.getByText(/^Undone/)).toBeVisible();
  expect(before + sent(home, file)).not.toContain('FIRST prompt');
});
