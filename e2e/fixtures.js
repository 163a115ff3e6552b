import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { _electron, test as base } from '@playwright/test';
import { COPPICE, Home, ROOT } from '../test/support/home.js';

export { expect } from '@playwright/test';

/** Starts the built app in Electron, with a home of its own. */
export async function launchApp(home, args = [], env = {}) {
  const app = await _electron.launch({
    args: [ROOT, ...args],
    colorScheme: null,
    chromiumSandbox: process.getuid?.() !== 0,
    env: { ...home.env, ...env },
  });
  return { app, page: await app.firstWindow() };
}

export const sessionList = (page) => page.getByRole('tree', { name: 'Sessions' });
export const outlineOf = (page) => page.getByRole('tree', { name: 'Outline' });

/** A session opens on its story. This goes on to its transcript, which has the outline beside it. */
export async function showTranscript(page) {
  await page.getByRole('tab', { name: 'Transcript' }).click();
}

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern
  home: async ({}, use) => {
    const home = new Home();
    await use(home);
    home.remove();
  },

  /** `launch(args, env)` gives `{ app, page }`. An uncaught error in the page fails the test. */
  launch: async ({ home }, use, testInfo) => {
    const running = [];
    const errors = [];
    await use(async (args, env) => {
      const launched = await launchApp(home, args, env);
      launched.page.on('pageerror', (error) => error.name === 'Refusal' || errors.push(error));
      running.push(launched);
      return launched;
    });
    for (const { app, page } of running) {
      if (testInfo.status !== testInfo.expectedStatus) {
        await page.screenshot({ path: testInfo.outputPath('failure.png'), timeout: 5000 }).catch(() => {});
      }
      await app.close().catch(() => {});
    }
    if (errors.length > 0) throw errors[0];
  },

  /** As `launch` with a session's file, and then on its transcript. */
  read: ({ launch }, use) =>
    use(async (args, env) => {
      const launched = await launch(args, env);
      await showTranscript(launched.page);
      return launched;
    }),

  /** `serve(args)` runs `coppice --web` and gives its URL. */
  serve: async ({ home }, use) => {
    const servers = [];
    await use(async (args = []) => {
      const options = { env: home.env, stdio: ['ignore', 'pipe', 'inherit'] };
      const server = spawn(process.execPath, [COPPICE, '--web', '--no-open', ...args], options);
      servers.push(server);
      return (await once(createInterface(server.stdout), 'line'))[0];
    });
    await Promise.all(servers.map((server) => server.kill() && once(server, 'exit')));
  },
});
