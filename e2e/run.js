// Runs the Playwright tests on what this machine has, and says what it lacks. Arguments go to Playwright.
import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { browser, electron, needsDisplay, xvfb } from './machine.js';

const require = createRequire(import.meta.url);

const obstacles = {
  electron: !electron ? 'there is no Electron binary' : needsDisplay && !xvfb && 'there is no display and no xvfb-run',
  web: !browser && 'there is no Chromium (run `npx playwright install chromium`)',
};
const projects = Object.keys(obstacles).filter((name) => !obstacles[name]);

const playwright = [process.execPath, require.resolve('@playwright/test/cli'), 'test', ...process.argv.slice(2)];
const [command, ...args] = xvfb ? [xvfb, '-a', '-s', '-screen 0 1920x1200x24', ...playwright] : playwright;
const env = { ...process.env, COPPICE_TEST_CHROMIUM: browser };
const chosen = projects.map((name) => `--project=${name}`);
if (projects.length > 0)
  process.exitCode = spawnSync(command, [...args, ...chosen], { stdio: 'inherit', env }).status ?? 1;

for (const [name, obstacle] of Object.entries(obstacles)) {
  if (!obstacle) continue;
  console.log(`SKIPPED the ${name} tests in e2e/: ${obstacle}.`);
  if (process.env.CI === 'true') process.exitCode = 1;
}
