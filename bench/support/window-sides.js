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
import { launchApp, showTranscript } from '../../e2e/fixtures.js';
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

export function emptyHome(key) {
  const path = scratch(key);
  const { PATH, DISPLAY, WAYLAND_DISPLAY, XDG_RUNTIME_DIR, XAUTHORITY } = process.env;
  const desktop = { PATH, DISPLAY, WAYLAND_DISPLAY, XDG_RUNTIME_DIR, XAUTHORITY };
  const env = { ...desktop, HOME: path, USERPROFILE: path, COPPICE_DATA_DIR: join(path, 'data'), PI_OFFLINE: '1' };
  return { path, env };
}

/** A home that `fill` has given its sessions, indexed. It is made once. */
function indexedHome(key, fill) {
  if (!homes.has(key)) {
    const home = emptyHome(key);
    fill(home);
    execFileSync(process.execPath, [COPPICE, 'index'], { env: home.env });
    homes.set(key, home);
  }
  return homes.get(key);
}

/** A home with a copy of the workload as its only session. */
export const homeOf = (name, use = 'reading') =>
  indexedHome(`window-${name}-${use}`, (home) => {
    const folder = join(home.path, '.pi', 'agent', 'sessions', '--project--');
    mkdirSync(folder, { recursive: true });
    copyFileSync(workload(name).file, (home.file = join(folder, 'session.jsonl')));
  });

/** A home whose sessions are the workload's own files, so it is only for reading. */
export const libraryHomeOf = (name) =>
  indexedHome(`window-${name}-library`, ({ env }) => (env.PI_CODING_AGENT_DIR = workload(name).agentDir));

/**
 * Runs in the page. Gives the time just after the first frame that has the words of every row of the graph in sight,
 * and with them the story's goal and map, or else `text` within the transcript's view.
 */
function painted(text) {
  const isInView = (element, list) => {
    const [own, view] = [element.getBoundingClientRect(), list.getBoundingClientRect()];
    return own.bottom > view.top && own.top < view.bottom;
  };
  const isRead = (list) => ![...list.querySelectorAll('[aria-busy=true]')].some((part) => isInView(part, list));
  const isThere = () => {
    const outline = document.querySelector('[aria-label=Outline]');
    if (!outline?.querySelector('[role=treeitem]') || !isRead(outline)) return false;
    const head = document.querySelector('[aria-label="The story in short"]');
    if (head) return isRead(head) && document.querySelector('[aria-label="Map of all branches"] path') !== null;
    const list = document.querySelector('[role=region][aria-label=Transcript]');
    const last = [...(list?.querySelectorAll('article') ?? [])].findLast((row) => row.textContent.includes(text));
    return last?.checkVisibility({ visibilityProperty: true }) && isInView(last, list) && isRead(list);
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

/** Starts the app on its library, and hands `work` its window. */
export async function inLibrary(home, work) {
  // Without its store, the app starts on the library and not where it was left.
  for (const ending of ['', '-wal', '-shm']) rmSync(join(home.path, 'data', `user.db${ending}`), { force: true });
  const { app, page } = await launchApp(home);
  try {
    return await work(page, app);
  } finally {
    await app.close();
  }
}

export const sessionRows = (page) =>
  page.getByRole('navigation', { name: 'Library' }).getByRole('treeitem', { level: 2 });

/** Clicks the library's only session, and hands `work` the window with the time to paint. */
export const inWindow = (home, work, beforeClick) =>
  inLibrary(home, async (page, app) => {
    await sessionRows(page).hover();
    await sleep(SETTLE_MS);
    await page.evaluate(() =>
      addEventListener('pointerdown', ({ timeStamp }) => (window.pressed = performance.timeOrigin + timeStamp)),
    );
    await beforeClick?.(page);
    const painting = page.evaluate(painted, home.lastText ?? needleOf(0));
    await Promise.all([page.mouse.down(), page.mouse.up()]);
    const ms = (await painting) - (await page.evaluate(() => window.pressed));
    return work(page, ms, app);
  });

export const click = (name) => () => inWindow(homeOf(name), (_page, ms) => ({ ms }));

/** A click on a session that Pi has just written to, which opens on its transcript. */
export const clickLive = (name) => () => {
  const home = homeOf(name, 'live');
  appendPrompt(home);
  execFileSync(process.execPath, [COPPICE, 'index'], { env: home.env });
  return inWindow(home, (_page, ms) => ({ ms }));
};

function appendPrompt(home, id = crypto.randomUUID()) {
  const status = [COPPICE, 'status', home.file, '--json'];
  const parentId = home.lastText ?? JSON.parse(execFileSync(process.execPath, status, { env: home.env })).leaf;
  const message = { role: 'user', content: id };
  appendFileSync(home.file, `${JSON.stringify({ type: 'message', id, parentId, timestamp: new Date(), message })}\n`);
  home.lastText = id;
}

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
  return inWindow(home, async (page) => {
    await showTranscript(page);
    const times = [];
    for (let count = 0; count < APPENDS; count++) {
      const id = crypto.randomUUID();
      const painting = page.evaluate(painted, id);
      await sleep(400);
      const written = performance.timeOrigin + performance.now();
      appendPrompt(home, id);
      times.push((await painting) - written);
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
  return {
    ms: gaps[Math.floor(gaps.length * 0.95)],
    note: `${late} of ${gaps.length} frames late, the longest ${Math.round(gaps.at(-1))} ms`,
  };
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
export const frames = (name, selector, arrange) => () =>
  inWindow(homeOf(name), async (page) => {
    await arrange?.(page);
    await sleep(SETTLE_MS);
    return framesWhile(page, async () =>
      assert.equal(await page.evaluate(scrollUp, [selector, FRAMES, PIXELS_PER_FRAME]), Boolean(selector)),
    );
  });

/** The frames while the story is zoomed out and in through all its levels, four times a second. */
export const zooming = (name) => () =>
  inWindow(homeOf(name), async (page) => {
    await page.getByRole('tree', { name: 'Outline' }).focus();
    await sleep(SETTLE_MS);
    return framesWhile(page, async () => {
      for (const key of '--===-'.repeat(4)) await Promise.all([page.keyboard.press(key), sleep(250)]);
    });
  });

/** Runs in the page. Scrolls the list down and up until the library is at rest. */
async function scrollWhileBusy(step) {
  for (let by = step; document.querySelector('nav [role=progressbar]'); await new Promise(requestAnimationFrame)) {
    const list = document.querySelector('[data-session-list]');
    const before = list.scrollTop;
    list.scrollTop += by;
    if (list.scrollTop === before) by = -by;
  }
}

/** The frames from the first row of a library that has no index, until all of it is listed and searchable. */
export const indexing = (name) => () => {
  const home = emptyHome(`window-${name}-indexing`);
  const { agentDir, files } = workload(name);
  home.env.PI_CODING_AGENT_DIR = agentDir;
  return inLibrary(home, async (page) => {
    await sessionRows(page).first().waitFor();
    const measured = await framesWhile(page, () => page.evaluate(scrollWhileBusy, PIXELS_PER_FRAME / 5));
    await page
      .getByRole('navigation')
      .getByText(`${files.length.toLocaleString('en')} sessions`)
      .waitFor();
    return measured;
  });
};
