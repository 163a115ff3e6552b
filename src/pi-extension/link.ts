import type { ExtensionAPI, ExtensionContext, InputEvent } from '@earendil-works/pi-coding-agent';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { CUSTOM } from '../core/session/entry.ts';
import { presenceDir, recordsOf, sendRecord, writePrivately } from '../main/companion/channel.ts';
import type { FromPi, Presence, ToPi } from '../main/companion/channel.ts';
import { Activity } from './activity.ts';

/** An app that hangs cannot keep Pi's input for longer. */
const HOLD_MS = 30_000;
const POLL_MS = 25;

export type Successor = ExtensionContext & {
  sendUserMessage(...args: Parameters<ExtensionAPI['sendUserMessage']>): Promise<void>;
};

export interface Runtime {
  pi: ExtensionAPI;
  ctx: ExtensionContext;
}

function resending({ text, images = [], streamingBehavior }: InputEvent): Parameters<ExtensionAPI['sendUserMessage']> {
  return [
    [{ type: 'text', text }, ...images],
    { deliverAs: streamingBehavior ?? 'followUp', expandPromptTemplates: true },
  ];
}

/** A session's line to the app. It outlives the reloads that it causes, which replace `runtime`. */
export class Link {
  readonly activity = new Activity();
  readonly file: string;
  runtime: Runtime;

  readonly #id = randomUUID();
  readonly #notice = join(presenceDir(), `${this.#id}.json`);
  readonly #server = createServer((socket) => void this.#serve(socket));
  readonly #sockets = new Set<Socket>();
  readonly #keptInput: InputEvent[] = [];
  #folder?: string;
  #address = '';
  #turns: Promise<void> = Promise.resolve();
  #holding = false;
  /** Ends the reload that is under way, with whether it took place. */
  #finishReload?: (reloaded: boolean) => void;
  #isAnnouncedBusy = false;
  /** The file holds a change that Pi could not reload. */
  #isBehind = false;

  constructor(file: string, runtime: Runtime) {
    this.file = file;
    this.runtime = runtime;
  }

  get isReloading(): boolean {
    return this.#finishReload !== undefined;
  }

  async open(): Promise<void> {
    // Only its owner can enter a `mkdtemp` folder, or write to a named pipe.
    if (process.platform !== 'win32') this.#folder = mkdtempSync(join(tmpdir(), 'coppice-'));
    this.#address = this.#folder ? join(this.#folder, 'pi') : `\\\\.\\pipe\\coppice-${this.#id}`;
    await once(this.#server.listen(this.#address).unref(), 'listening');
    this.#announce();
  }

  /** Says that Pi is busy for as long as a change would have to wait. No event tells when a `!` command ends. */
  announceWork(): void {
    if (this.#isAnnouncedBusy) return;
    this.#isAnnouncedBusy = true;
    this.#announceAgain();
    const announceIdle = (): void => {
      this.#isAnnouncedBusy = false;
      this.#announceAgain();
    };
    // Only a mark in the app depends on this, so a failure must not reach Pi.
    this.#until(() => this.#isIdle())
      .then(announceIdle)
      .catch(() => {});
  }

  reloadEnded(reloaded: boolean): void {
    this.#isBehind = !reloaded;
    this.#finishReload?.(reloaded);
    this.#finishReload = undefined;
    this.#announceAgain();
  }

  close(): void {
    rmSync(this.#notice, { force: true });
    this.#server.close();
    for (const socket of this.#sockets) socket.destroy();
    if (this.#folder) rmSync(this.#folder, { recursive: true, force: true });
  }

  /** Ends the link in a runtime that has no companion, and gives that runtime the prompts that were kept. */
  handOver(ctx: Successor): void {
    this.close();
    this.runtime = { ...this.runtime, ctx };
    let sent = Promise.resolve();
    for (const input of this.#keptInput.splice(0)) sent = sent.then(() => ctx.sendUserMessage(...resending(input)));
    sent.catch((error: Error) => ctx.ui.notify(error.message, 'error'));
  }

  /** Keeps a prompt back while the app writes, to send it afterwards. Says whether it did. */
  keeps(input: InputEvent): boolean {
    if (this.#holding) this.#keptInput.push(input);
    return this.#holding;
  }

  async untilReleased(): Promise<void> {
    await this.#until(() => !this.#holding);
  }

  #announce(): void {
    const standing = { busy: this.#isAnnouncedBusy, behind: this.#isBehind };
    const presence: Presence = { pid: process.pid, address: this.#address, file: this.file, ...standing };
    if (this.#server.listening) writePrivately(this.#notice, presence);
  }

  #announceAgain(): void {
    try {
      this.#announce();
    } catch {
      // The earlier notice still leads the app here. Only its marks are behind, which is no reason to disturb Pi.
    }
  }

  async #until(condition: () => boolean): Promise<void> {
    while (this.#server.listening && !condition()) await sleep(POLL_MS);
  }

  #isIdle(): boolean {
    return !this.isReloading && this.activity.isIdle(this.runtime.ctx);
  }

  async #serve(socket: Socket): Promise<void> {
    this.#sockets.add(socket.unref());
    socket.on('error', () => {}).on('close', () => this.#sockets.delete(socket));
    const records = recordsOf<ToPi>(socket);
    if ((await records.next()).value?.type !== 'hold') return void socket.destroy();
    if (this.#holding || !this.#isIdle()) sendRecord<FromPi>(socket, { type: 'busy' });
    const release = records.next().then(({ value }) => value);
    this.#turns = this.#turns.then(() => this.#hold(socket, release)).catch(() => void socket.destroy());
  }

  async #hold(socket: Socket, release: Promise<ToPi | undefined>): Promise<void> {
    await this.#until(() => socket.destroyed || this.#isIdle());
    if (socket.destroyed) return;
    this.#holding = true;
    try {
      this.#recordLeaf();
      const { size } = statSync(this.file);
      sendRecord<FromPi>(socket, { type: 'held' });
      const answer = await Promise.race([release, sleep(HOLD_MS, undefined, { ref: false })]);
      const isCurrent = statSync(this.file).size === size || (await this.#reload());
      const { ui } = this.runtime.ctx;
      if (!isCurrent)
        ui.notify('Coppice changed this session, but Pi could not reload it. Run /coppice reload.', 'error');
      else if (answer?.type === 'release' && answer.editorText && !ui.getEditorText())
        ui.setEditorText(answer.editorText);
      sendRecord<FromPi>(socket, { type: isCurrent ? 'current' : 'behind' });
    } finally {
      this.#holding = false;
      await this.#sendKeptInput();
    }
  }

  /** `/tree` moves Pi without writing. The file must say where Pi is, or the reload would move it back. */
  #recordLeaf(): void {
    const { pi, ctx } = this.runtime;
    const last = ctx.sessionManager.getEntries().at(-1)?.id ?? null;
    if (ctx.sessionManager.getLeafId() !== last) pi.appendEntry(CUSTOM.marker, { version: 1 });
  }

  /** Only a command may switch sessions. A switch aborts a run, so one that another extension began ends first. */
  async #reload(): Promise<boolean> {
    await this.#until(() => this.#isIdle());
    return new Promise<boolean>((resolve) => {
      this.#finishReload = resolve;
      this.announceWork();
      this.runtime.pi.sendUserMessage('/coppice reload', { expandPromptTemplates: true });
    });
  }

  async #sendKeptInput(): Promise<void> {
    for (const input of this.#keptInput.splice(0)) {
      this.activity.prompted();
      this.runtime.pi.sendUserMessage(...resending(input));
      await this.#until(() => !this.activity.isStarting || !this.runtime.ctx.isIdle());
    }
  }
}
