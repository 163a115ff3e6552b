// The window's views at ten times the input, against their own time for the usual input.
import assert from 'node:assert/strict';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { tenfoldRow } from './support/tenfold.js';
import { click, homeOf, inLibrary, inWindow, libraryHomeOf, sessionRows } from './support/window-sides.js';
import { COMPRESS, SUGGEST, timeSteps } from './support/window-steps.js';

const READ = ':not(:has([aria-busy=true]))';
const CHANGES = ['ControlOrMeta+4', `.changes:has([role=group][aria-label=Changes])${READ}`];
const PALETTE = ['ControlOrMeta+Shift+p', 'dialog [role=option]'];
const CHECK = ['Enter', 'dialog [aria-busy=false]'];
const EXPORT = ['ControlOrMeta+Shift+s', `[aria-label="What is masked"]${READ}`];

const inSession = (work) => (name) => () => inWindow(homeOf(name), (page, _ms, app) => work(page, app, homeOf(name)));
const lastOf = (...steps) => inSession((page) => timeSteps(page, ...steps));

/** The second check is timed, since the first waits behind the one that opening a session starts. */
const doctor = inSession(async (page) => {
  const check = async () => {
    await timeSteps(page, PALETTE);
    await page.keyboard.type('Check this session for damage');
    return timeSteps(page, CHECK);
  };
  await check();
  await page.keyboard.press('Escape');
  return check();
});

const exporting = inSession(async (page, app, home) => {
  const file = join(home.path, 'exported.md');
  await app.evaluate(({ dialog }, filePath) => void (dialog.showSaveDialog = async () => ({ filePath })), file);
  await timeSteps(page, EXPORT);
  await page.getByRole('button', { name: 'Export', exact: true }).focus();
  const { ms } = await timeSteps(page, ['Enter', '.toast[role=status]:not(:has(.spinner))']);
  const { size } = statSync(file);
  assert.ok(size > 0);
  return { ms, note: `${(size / 1e6).toFixed(1)} MB` };
});

const fileHistory = (name) => () =>
  inLibrary(libraryHomeOf(name), async (page) => {
    await sessionRows(page).first().waitFor();
    await page.getByRole('progressbar').waitFor({ state: 'detached' });
    await sleep(500);
    await timeSteps(page, ['ControlOrMeta+k', 'dialog [role=combobox]']);
    await page.getByRole('combobox').fill('file:index.js~');
    return timeSteps(page, ['Backspace', `.history:has([aria-label=Turns] .turn)${READ}`]);
  });

export const rows = [
  tenfoldRow('Click to painted story', click, 'M'),
  tenfoldRow('Show the changes', lastOf(CHANGES), 'M'),
  tenfoldRow('Open the workbench', lastOf(COMPRESS), 'U'),
  tenfoldRow('Suggest a plan', lastOf(COMPRESS, SUGGEST), 'U'),
  tenfoldRow('Check for damage', doctor, 'M'),
  tenfoldRow('Check for damage', doctor, 'U'),
  tenfoldRow('Show what an export masks', lastOf(EXPORT), 'M'),
  tenfoldRow('Export as Markdown', exporting, 'M'),
  tenfoldRow('Show a file’s history', fileHistory, 'S', 'L'),
];
