import { MessageChannelMain, session, utilityProcess, type MessagePortMain, type UtilityProcess } from 'electron';
import { setTimeout as sleep } from 'node:timers/promises';
import { rpcOver, type Remote } from '../../core/contract/rpc.ts';
import { phrase, Refusal } from '../../core/phrase.ts';
import type { Desktop } from '../service/host.ts';
import { packageFile } from '../system/paths.ts';
import { channelOf } from '../system/workers.ts';
import type { ServiceProcess } from './service-process.ts';

/** A service that dies this often would only go on dying. */
const CRASH_LOOP = { deaths: 3, withinMs: 30_000 };
const CLOSING_MS = 5000;

interface Running {
  child: UtilityProcess;
  service: Remote<ServiceProcess>;
}

/** Starts the service's process when it is first needed, and keeps it running. After a death, a page asks for a new port. */
export class Supervisor {
  readonly #roots?: string[];
  readonly #desktop: Desktop;
  readonly #onDeath: () => void;
  readonly #giveUp: (cause: Refusal) => void;
  /** The files that the system asked for, which a new process does not know. */
  readonly #shown = new Set<string>();
  #running?: Running;
  /** The pages that connected before it was started. */
  readonly #waiting: MessagePortMain[] = [];
  #deaths: number[] = [];
  #isClosing = false;

  constructor(roots: string[] | undefined, desktop: Desktop, onDeath: () => void, giveUp: (cause: Refusal) => void) {
    this.#roots = roots;
    this.#desktop = desktop;
    this.#onDeath = onDeath;
    this.#giveUp = giveUp;
  }

  get isStarted(): boolean {
    return this.#running !== undefined;
  }

  get service(): Remote<ServiceProcess> {
    return this.start().service;
  }

  start(): Running {
    this.#running ??= this.#fork();
    for (const port of this.#waiting.splice(0)) this.#running.child.postMessage(null, [port]);
    return this.#running;
  }

  show(file: string): Promise<void> {
    this.#shown.add(file);
    return this.service.show(file);
  }

  /** A port for a page. What goes over it never passes this thread. */
  connect(): MessagePortMain {
    const { port1, port2 } = new MessageChannelMain();
    this.#waiting.push(port1);
    if (this.#running) this.start();
    return port2;
  }

  async close(): Promise<void> {
    this.#isClosing = true;
    await Promise.race([this.#running?.service.close().catch(() => {}), sleep(CLOSING_MS)]);
  }

  #fork(): Running {
    const child = utilityProcess.fork(packageFile('out/main/service.cjs'), [JSON.stringify({ roots: this.#roots })], {
      serviceName: 'Coppice service',
      // The window's session, with its filter on requests.
      session: session.defaultSession,
      // On macOS, the `execPath` of a utility process is a helper.
      env: { ...process.env, COPPICE_PROGRAM: process.env.APPIMAGE ?? process.execPath },
    });
    const service = rpcOver<ServiceProcess>(channelOf(child), this.#desktop);
    for (const file of this.#shown) service.grant(file).catch(() => {});
    child.once('exit', (code) => {
      const cause = new Refusal(phrase('Coppice’s service keeps stopping (exit code {code}).', { code }));
      service.$close(cause);
      if (this.#isClosing) return;
      this.#onDeath();
      this.#deaths = [...this.#deaths.filter((time) => time > Date.now() - CRASH_LOOP.withinMs), Date.now()];
      if (this.#deaths.length < CRASH_LOOP.deaths) this.#running = this.#fork();
      else this.#giveUp(cause);
    });
    return { child, service };
  }
}
