import { once } from 'node:events';
import { appendFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { asking } from '../test/support/library.js';
import { expect, test } from './fixtures.js';
import { fourTurns, Workbench } from './workbench.js';

async function tabOn(context, url, title) {
  const page = await context.newPage();
  await page.goto(url, { timeout: 10_000 });
  await page.getByRole('navigation', { name: 'Library' }).getByRole('treeitem', { name: title }).click();
  await expect(page.getByRole('heading', { name: title })).toBeVisible();
  return page;
}

/** Stands for an SSH tunnel to the host under test, which can be cut. */
async function tunnelTo(url) {
  const [target, sockets] = [new URL(url), new Set()];
  const tunnel = { isUp: true };
  const server = createServer((near) => {
    if (!tunnel.isUp) return near.destroy();
    const far = connect(target.port, target.hostname);
    for (const socket of [near, far]) sockets.add(socket.on('error', () => {}).unref());
    near.pipe(far).pipe(near);
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  tunnel.url = url.replace(`:${target.port}/`, `:${server.address().port}/`);
  tunnel.cut = () => {
    tunnel.isUp = false;
    for (const socket of sockets) socket.destroy();
  };
  return tunnel;
}

test('two tabs edit one draft, and neither loses what was typed', async ({ home, serve, context }) => {
  const file = home.save(fourTurns().script);
  const url = await serve();
  const pages = [await tabOn(context, url, 'Work on cart'), await tabOn(context, url, 'Work on cart')];
  const first = await Workbench.open(pages[0]);
  await first.summarise(2, 3, 'Cart.');
  const second = await Workbench.open(pages[1]);
  await first.summary.fill('Cart, by the first.');
  await second.summarise(6, 7, 'Tax.');
  const summaries = () => home.json('status', file).draft.ranges.map(({ summary }) => summary);
  await expect.poll(summaries).toEqual(['Cart, by the first.', 'Tax.']);
  await first.expectMarks('KEEP d1 d1 KEEP KEEP d2 d2');

  const typed = [' More from the first tab.', ' More from the second.'];
  await Promise.all([first, second].map(({ summary }, at) => summary.pressSequentially(typed[at])));
  await expect.poll(() => summaries().map(({ length }) => length)).toEqual([19 + 25, 4 + 22]);
  expect(summaries()).toEqual(typed.map((text) => expect.stringContaining(text)));
});

test('eight tabs each read and follow a session of their own', async ({ home, serve, context }) => {
  const scripts = Array.from({ length: 8 }, (_, number) => asking(`Question ${number}`));
  const files = scripts.map((script) => home.save(script));
  const url = await serve();
  const pages = [];
  for (const number of scripts.keys()) pages.push(await tabOn(context, url, `Question ${number}`));

  for (const [number, page] of pages.entries()) {
    await page.getByRole('tab', { name: 'Model’s view' }).click();
    scripts[number].assistant(`Answer ${number}`);
    appendFileSync(files[number], scripts[number].lines(1));
    await expect(page.getByRole('tabpanel')).toContainText(`Answer ${number}`);
    await expect(page.getByText('was replaced')).toBeHidden();
  }
});

test('after a break in the connection the library, the session and the draft catch up', async ({
  home,
  serve,
  context,
}) => {
  const { script } = fourTurns();
  const file = home.save(script);
  const tunnel = await tunnelTo(await serve());
  const page = await tabOn(context, tunnel.url, 'Work on cart');
  const bench = await Workbench.open(page);
  await bench.summarise(2, 3, 'Before');
  await expect.poll(() => home.json('status', file).draft.ranges[0].summary).toBe('Before');

  tunnel.cut();
  const notice = page.getByRole('main').getByRole('alert').filter({ hasText: 'Coppice cannot be reached' });
  await expect(notice).toBeInViewport();
  await bench.press('ControlOrMeta+b');
  await expect(notice).toBeHidden();
  const library = page.getByRole('navigation', { name: 'Library' });
  await expect(library).toContainText('Coppice');
  await bench.summary.fill('Before, and during the break');
  home.save(asking('Begun during the break'));
  const known = script.entries.length;
  script.user('Asked during the break');
  appendFileSync(file, script.lines(known));
  tunnel.isUp = true;

  await expect(library.getByRole('treeitem', { name: 'Begun during the break' })).toBeVisible();
  await expect(library).not.toContainText('Coppice');
  await expect.poll(() => home.json('status', file).draft.ranges[0].summary).toBe('Before, and during the break');
  await expect(await bench.story()).toContainText('Asked during the break');
});
