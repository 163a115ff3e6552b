import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { electron } from '../../../e2e/machine.js';
import { ROOT } from '../../../test/support/home.js';
import { libraryHomeOf } from '../window-sides.js';

/** The time from starting Electron on `app` to the first frame that shows `selector`. */
function start(app, selector, { env }) {
  // Chromium refuses to start its process sandbox as root.
  const asRoot = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const args = ['-r', join(import.meta.dirname, 'probe.cjs'), ...asRoot, app];
  const options = { env: { ...env, PROBE_SELECTOR: selector }, encoding: 'utf8', stdio: 'pipe', timeout: 60_000 };
  const started = performance.timeOrigin + performance.now();
  const ms = Number.parseFloat(execFileSync(electron, args, options)) - started;
  assert.ok(ms > 0, `the window never showed ${selector}`);
  return { ms };
}

export const bareWindow = (name) => () => start(join(import.meta.dirname, 'bare.cjs'), 'p', libraryHomeOf(name));

export const listedLibrary = (name) => () => start(ROOT, 'nav [role=treeitem][aria-level="2"]', libraryHomeOf(name));
