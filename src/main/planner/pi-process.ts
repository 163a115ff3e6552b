import type { JsonAgentSessionEvent, RpcExtensionUIRequest, RpcResponse } from '@earendil-works/pi-coding-agent';

import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import type { ModelChoice, Models } from '../../core/contract/planner.ts';
import { phrase, refuse, Refusal } from '../../core/phrase.ts';
import { providerFailure } from '../../core/planner/provider-failure.ts';
import { RELAY, TOOLS } from '../../core/planner/tools.ts';
import { ISOLATED, spawnPi } from '../agents/installed.ts';
import { recordsOf, sendRecord } from '../companion/channel.ts';
import { unpackedFile } from '../system/unpacked.ts';
import type { Workspace } from '../workspace/workspace.ts';

export type PiEvent = JsonAgentSessionEvent | RpcExtensionUIRequest;

const ANSWER_MS = 60_000;

/** The user's own Pi in RPC mode, with the planner's tools and no others. It reads its logins itself. */
export class PiProcess {
  /** Resolves, with the reason, when the process has gone. */
  readonly ended: Promise<Refusal>;
  /** That of its model, in tokens. */
  window = Infinity;
  onEvent: (event: PiEvent) => void = () => {};
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #waiting = new Map<string, (response: RpcResponse) => void>();
  #calls = 0;

  static async start({ store, dataDir }: Workspace, { model, extensions }: Partial<ModelChoice>): Promise<PiProcess> {
    const cwd = join(dataDir, 'planner');
    mkdirSync(cwd, { recursive: true, mode: 0o700 });
    const args = [
      ...['--mode', 'rpc', ...ISOLATED, '--tools', Object.keys(TOOLS).join()],
      ...['--extension', unpackedFile('out/main/planner.js')],
      ...(extensions ? [] : ['--no-extensions']),
      ...(model ? ['--model', model] : []),
    ];
    const pi = new PiProcess(await spawnPi(store, args, cwd));
    try {
      // Without the extension, the name `read` would be Pi's own tool for files.
      const { commands } = await pi.call<{ commands: { name: string }[] }>('get_commands');
      if (!commands.some(({ name }) => name === RELAY)) refuse('Pi did not load the planner’s tools. Upgrade Pi.');
      const { model: running, window } = await pi.#state();
      pi.window = window;
      if (model && running !== model) refuse('Pi has no model {model}, so nothing was sent.', { model });
      return pi;
    } catch (error) {
      pi.close();
      throw error;
    }
  }

  private constructor(child: ChildProcessWithoutNullStreams) {
    this.#child = child;
    let complaint = '';
    child.stdin.on('error', () => {});
    child.stderr.on('data', (chunk) => (complaint = (complaint + chunk).slice(-600)));
    this.ended = new Promise((resolve) => {
      child.on('error', ({ message }) =>
        resolve(new Refusal(phrase('Pi could not be started: {cause}', { cause: message }))),
      );
      child.on('close', (code, signal) => {
        const values = { how: signal ?? code ?? '', cause: stripVTControlCharacters(complaint).trim() };
        resolve(new Refusal(phrase('Pi stopped unexpectedly ({how}). {cause}', values)));
      });
    });
    void this.#listen();
  }

  async call<Data>(type: string, fields: object = {}): Promise<Data> {
    const id = String(++this.#calls);
    const answered = new Promise<RpcResponse>((resolve) => this.#waiting.set(id, resolve));
    const late = sleep(ANSWER_MS, new Refusal(phrase('Pi did not answer within a minute.')), { ref: false });
    sendRecord(this.#child.stdin, { id, type, ...fields });
    const response = await Promise.race([answered, this.ended, late]);
    this.#waiting.delete(id);
    if (response instanceof Refusal) throw response;
    if (!response.success) throw new Refusal(providerFailure(response.error));
    return (response as { data?: unknown }).data as Data;
  }

  /** Answers a dialog of an extension. With no value, it is cancelled. */
  respond(id: string, value?: string): void {
    sendRecord(this.#child.stdin, { type: 'extension_ui_response', id, ...(value ? { value } : { cancelled: true }) });
  }

  async models(): Promise<Models> {
    const { models } = await this.call<{ models: { provider: string; id: string }[] }>('get_available_models');
    const available = models.map(({ provider, id }) => `${provider}/${id}`);
    if (available.length === 0) refuse('Pi has no model that you are logged in to. Run /login in Pi, then try again.');
    const { model = '' } = await this.#state();
    return { available, usual: available.includes(model) ? model : available[0] };
  }

  close(): void {
    this.onEvent = () => {};
    this.#child.stdin.end();
    this.#child.kill();
  }

  async #state(): Promise<{ model?: string; window: number }> {
    const { model } = await this.call<{ model?: { provider: string; id: string; contextWindow: number } }>('get_state');
    return { model: model && `${model.provider}/${model.id}`, window: model?.contextWindow || Infinity };
  }

  async #listen(): Promise<void> {
    for await (const record of recordsOf<PiEvent | RpcResponse>(this.#child.stdout)) {
      if (record.type === 'response') this.#waiting.get(record.id ?? '')?.(record);
      else if (record.type === 'extension_ui_request' && !isRelayed(record)) this.respond(record.id);
      else this.onEvent(record);
    }
  }
}

function isRelayed(request: RpcExtensionUIRequest): boolean {
  return request.method === 'input' && request.title === RELAY;
}

export async function listModels(workspace: Workspace, extensions: boolean): Promise<Models> {
  const pi = await PiProcess.start(workspace, { extensions });
  return pi.models().finally(() => pi.close());
}
