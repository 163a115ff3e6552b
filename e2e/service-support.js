import { expect } from '@playwright/test';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ROOT } from '../test/support/home.js';

/** Runs in a page. Makes a call over a port of its own, as any script there could. */
export async function callInPage([name, input]) {
  const given = new Promise((resolve) => {
    const take = (event) => {
      // The page may be waiting for a port too, and gets the next.
      event.stopImmediatePropagation();
      resolve(event.ports[0]);
    };
    addEventListener('message', take, { once: true, capture: true });
  });
  const connected = await window.coppice.connect();
  if (!connected.ok) return connected;
  const port = await given;
  port.postMessage({ t: 'q', i: name, m: 'dispatch', a: [name, input] });
  const reply = await new Promise((resolve) => (port.onmessage = ({ data }) => data.i === name && resolve(data.r)));
  port.close();
  return reply;
}

export const callService = (page, name, input = {}) => page.evaluate(callInPage, [name, input]);

/** The id of this app's service process, while it has one. */
export const servicePid = (app) =>
  app.evaluate(({ app }) => app.getAppMetrics().find(({ name }) => name === 'Coppice service')?.pid);

export async function killService(app) {
  await expect.poll(() => servicePid(app)).toBeDefined();
  const pid = await servicePid(app);
  process.kill(pid, 'SIGKILL');
  await expect.poll(() => servicePid(app).catch(() => undefined)).not.toBe(pid);
}

/** Starts the service again with a probe in it, and gives a function like `app.evaluate` for its process. */
export async function probeService(home, { app, page }) {
  const probe = home.write(
    'probe.mjs',
    `globalThis.sockets = 0;
    process.getBuiltinModule('node:diagnostics_channel').subscribe('net.client.socket', () => globalThis.sockets++);
    await import('${pathToFileURL(join(ROOT, 'out/main/service.cjs'))}');
    process.parentPort.on('message', ({ data }) => data?.probe && process.parentPort.postMessage({ probed: eval(data.probe)() }));`,
  );
  await app.evaluate(({ utilityProcess }, probe) => {
    const { fork } = utilityProcess;
    utilityProcess.fork = (_entry, ...rest) => (globalThis.probed = fork(probe, ...rest));
  }, probe);
  await killService(app);
  // A port that is asked for sooner goes to the dead process.
  await expect.poll(() => app.evaluate(() => globalThis.probed?.pid)).toBeDefined();
  await expect(page.getByText('service stopped')).toHaveCount(0);
  expect(await callService(page, 'libraryMarks')).toMatchObject({ ok: true });
  return (work) =>
    app.evaluate(
      (_, probe) =>
        new Promise((resolve) => {
          globalThis.probed.on('message', (message) => 'probed' in message && resolve(message.probed));
          globalThis.probed.postMessage({ probe });
        }),
      `(${work})`,
    );
}
