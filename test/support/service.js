import { readFileSync } from 'node:fs';
import { afterEach, beforeEach, vi } from 'vitest';
import { failedChangeFindings } from '../../src/core/doctor/failed-change-findings.ts';
import { unwrap } from '../../src/core/contract/reply.ts';
import { unpackSkeleton } from '../../src/core/session/skeleton.ts';
import { Clients } from '../../src/main/service/clients.ts';
import { createService } from '../../src/main/service/service.ts';
import { Home } from './home.js';
import { oracle } from './pi.js';

/** Gives each test a home and the service that a window would talk to. */
export function useService() {
  const app = {
    clients: new Clients(),
    call: async (name, input = {}) => unwrap(await app.service.dispatch(name, input)),

    /** Closes the app, runs `meanwhile`, and starts it again. */
    async restart(meanwhile) {
      await app.service.workspace.close();
      meanwhile();
      start();
    },

    /** Looks at a file as a window does. `write` acts on what was seen then. */
    async look(path) {
      const file = await app.service.workspace.sessions.open(app.service.workspace.handles.grantFile(path));
      const session = app.service.workspace.handles.grant(file.path);
      const shape = await app.call('shape', { session });
      const skeleton = unpackSkeleton(shape.skeleton);
      const [view, tip] = [{ session, epoch: shape.epoch }, skeleton.ids.of(skeleton.count - 1) ?? null];
      const write = (change, request = crypto.randomUUID()) => app.call('write', { view, tip, request, change });
      return { session, view, tip, skeleton, write, failedChanges: failedChangeFindings(skeleton) };
    },
  };
  const start = () =>
    (app.service = createService({ roots: [app.home.sessionsDir] }, (event) => app.clients.tell(event)));
  beforeEach(() => {
    app.home = new Home();
    for (const [name, value] of Object.entries({ ...app.home.env, PATH: '' })) vi.stubEnv(name, value);
    start();
  });
  afterEach(async () => {
    await app.service.workspace.close();
    vi.unstubAllEnvs();
    app.home.remove();
  });
  return app;
}

/** The messages that Pi resumes a file with, by Pi's own parser. */
export function resumedBy(path) {
  const [, ...entries] = oracle.parseSessionEntries(readFileSync(path, 'utf8'));
  return JSON.parse(JSON.stringify(oracle.buildSessionContext(entries).messages));
}
