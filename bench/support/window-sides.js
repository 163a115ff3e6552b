// The sides of the window's rows. Each sample starts the built app, or a browser, anew.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, copyFileSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { chromium } from '@playwright/test';
import { launchApp } from '../../e2e/fixtures.js';
import { browser, needsDisplay } from '../../e2e/machine.js';
import { COPPICE } from '../../test/support/home.js';
import { PI } from '../../test/support/pi.js';
import { needleOf } from './corpus.js';
import { median, timed } from './measure.js';
import { scratch, workload } from './workloads.js';

/** Time for a window that has just started to fall idle, as it would before a person reaches for the mouse. */
const SETTLE_MS = 1000;
const APPENDS = 9;
const FRAMES = 300;
const PIXELS_PER_FRAME = 50;
/** One and a half frames at 60 Hz. */
const LATE_MS = 25;

if (needsDisplay) {
  const server = spawn('Xvfb', ['-displayfd', '1', '-noreset', '-screen', '0', '1920x1200x24'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  process.on('exit', () => server.kill());
  process.env.DISPLAY = `:${(await once(createInterface(server.stdout), 'line'))[0]}`;
  server.stdout.destroy();
  server.unref();
}

const homes = new Map();

/** A home with a copy of the workload as its only session, indexed. */
export function homeOf(name, use = 'reading') {
  const key = `window-${name}-${use}`;
  if (!homes.has(key)) {
    const path = scratch(key);
    const folder = join(path, '.pi', 'agent', 'sessions', '--project--');
    const { PATH, DISPLAY, WAYLAND_DISPLAY, XDG_RUNTIME_DIR, XAUTHORITY } = process.env;
    const desktop = { PATH, DISPLAY, WAYLAND_DISPLAY, XDG_RUNTIME_DIR, XAUTHORITY };
    const env = { ...desktop, HOME: path, USERPROFILE: path, COPPICE_DATA_DIR: join(path, 'data'), PI_OFFLINE: '1' };
    mkdirSync(folder, { recursive: true });
    copyFileSync(workload(name).file, join(folder, 'session.jsonl'));
    execFileSync(process.execPath, [COPPICE, 'index'], { env });
    homes.set(key, { path, env, file: join(folder, 'session.jsonl') });
  }
  return homes.get(key);
}

/** Runs in the page. Gives the time just after the first frame that has the tree, and `text` within the transcript's view. */
function painted(text) {
  const isThere = () => {
    const list = document.querySelector('[role=region][aria-label=Transcript]');
    const last = [...(list?.querySelectorAll('article') ?? [])].findLast((row) => row.textContent.includes(text));
    if (!last?.checkVisibility({ visibilityProperty: true })) return false;
    const view = list.getBoundingClientRect();
    const isInView = (element) => {
      const { top, bottom } = element.getBoundingClientRect();
      return bottom > view.top && top < view.bottom;
    };
    const outline = [...document.querySelectorAll('[aria-label=Outline] [role=treeitem] .words')];
    return (
      isInView(last) &&
      ![...list.querySelectorAll('[aria-busy=true]')].some(isInView) &&
      document.querySelector('[aria-label="Map of all branches"] path') !== null &&
      outline.length > 0 &&
      outline.every((words) => words.textContent.trim())
    );
  };
  return new Promise((resolve) => {
    const frame = () => {
      if (isThere())
        scheduler.postTask(() => resolve(performance.timeOrigin + performance.now()), { priority: 'user-blocking' });
      else requestAnimationFrame(frame);
    };
    requestAnimationFrame(frame);
  });
}

/** Starts the app on its library, clicks the session, and hands the window to `work` with the time to paint. */
export async function inWindow(home, work, beforeClick) {
  // Without its store, the app starts on the library and not where it was left.
  for (const ending of ['', '-wal', '-shm']) rmSync(join(home.path, 'data', `user.db${ending}`), { force: true });
  const { app, page } = await launchApp(home);
  try {
    const row = page.getByRole('navigation', { name: 'Library' }).getByRole('treeitem', { level: 2 });
    await row.hover();
    await sleep(SETTLE_MS);
    await page.evaluate(() =>
      addEventListener('pointerdown', ({ timeStamp }) => (window.pressed = performance.timeOrigin + timeStamp)),
    );
    await beforeClick?.(page);
    const painting = page.evaluate(painted, home.lastText ?? needleOf(0));
    await Promise.all([page.mouse.down(), page.mouse.up()]);
    const ms = (await painting) - (await page.evaluate(() => window.pressed));
    return await work(page, ms);
  } finally {
    await app.close();
  }
}

export const click = (name) => () => inWindow(homeOf(name), (_page, ms) => ({ ms }));

/** The export, and its page up to the first frame with messages, in a browser that is already running. */
export const exported = (name) => async () => {
  const { path, env, file } = homeOf(name, 'exporting');
  const html = join(path, 'export.html');
  const running = await chromium.launch({ executablePath: browser, headless: false });
  try {
    const page = await running.newPage({ viewport: { width: 1440, height: 900 } });
    await sleep(SETTLE_MS);
    const exporting = await timed(() => execFileSync(process.execPath, [PI, '--export', file, html], { env }));
    const loading = await timed(async () => {
      await page.goto(pathToFileURL(html).href, { waitUntil: 'commit' });
      await page.waitForFunction(
        () => document.querySelector('#messages > *') && document.querySelector('#tree-container > *'),
        null,
        { timeout: 90_000 },
      );
      await page.evaluate(() => scheduler.postTask(() => {}));
    });
    return { ms: exporting.ms + loading.ms };
  } finally {
    await running.close();
  }
};

/** The median time from a write to the frame that shows it, with the transcript at its end. */
export const append = (name) => () => {
  const home = homeOf(name, 'appending');
  home.leaf ??= JSON.parse(
    execFileSync(process.execPath, [COPPICE, 'status', home.file, '--json'], { env: home.env }),
  ).leaf;
  return inWindow(home, async (page) => {
    const times = [];
    for (let count = 0; count < APPENDS; count++) {
      const id = crypto.randomUUID();
      const message = { role: 'user', content: id };
      const painting = page.evaluate(painted, id);
      await sleep(400);
      const written = performance.timeOrigin + performance.now();
      appendFileSync(
        home.file,
        `${JSON.stringify({ type: 'message', id, parentId: home.leaf, timestamp: new Date(), message })}\n`,
      );
      times.push((await painting) - written);
      home.leaf = home.lastText = id;
    }
    return { ms: median(times) };
  });
};

/** The gaps between the page's frames while `work` runs. */
export async function framesWhile(page, work) {
  await page.evaluate(() => {
    const times = (window.frameTimes = []);
    const frame = (time) => times.push(time) && requestAnimationFrame(frame);
    requestAnimationFrame(frame);
  });
  await work();
  const times = await page.evaluate(() => window.frameTimes);
  const gaps = times
    .slice(1)
    .map((time, at) => time - times[at])
    .sort((a, b) => a - b);
  const late = gaps.filter((gap) => gap > LATE_MS).length;
  return { ms: gaps[Math.floor(gaps.length * 0.95)], note: `${late} of ${gaps.length} frames late` };
}

/** Runs in the page. Says whether the list shows something else afterwards. */
async function scrollUp([selector, count, step]) {
  const list = selector && document.querySelector(selector);
  const before = list?.textContent;
  list?.dispatchEvent(new WheelEvent('wheel'));
  for (let frame = 0; frame < count; frame++) {
    list?.scrollBy(0, -step);
    await new Promise(requestAnimationFrame);
  }
  return list?.textContent !== before;
}

/** The frames while a list scrolls up through entries not yet read, or while nothing does. */
export const frames = (name, selector) => () =>
  inWindow(homeOf(name), async (page) => {
    await sleep(SETTLE_MS);
    return framesWhile(page, async () =>
      assert.equal(await page.evaluate(scrollUp, [selector, FRAMES, PIXELS_PER_FRAME]), Boolean(selector)),
    );
  });
