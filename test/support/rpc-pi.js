import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { ROOT } from './home.js';
import { PI } from './pi.js';

export const COMPANION = join(ROOT, 'out', 'main', 'companion.js');

/** Real Pi in RPC mode on a session file. `events` has all that it has said. */
export class RpcPi {
  events = [];

  static async start(home, file, { pi = PI, extensions = [COMPANION], args: more = [] } = {}) {
    const args = ['--mode', 'rpc', '--session', file, '--provider', 'scripted', '--model', 'scripted-1', ...more];
    const running = new RpcPi(home, [pi, ...args, ...extensions.flatMap((path) => ['-e', path])]);
    await running.call({ type: 'get_state' });
    return running;
  }

  constructor(home, args) {
    this.child = spawn(process.execPath, args, { cwd: home.path, env: home.env, stdio: ['pipe', 'pipe', 'inherit'] });
    this.exited = once(this.child, 'exit');
    this.lines = createInterface(this.child.stdout).on('line', (line) => this.events.push(JSON.parse(line)));
  }

  get notices() {
    return this.events.filter(({ method }) => method === 'notify').map(({ message }) => message);
  }

  get errors() {
    return this.events.filter(({ type }) => type === 'extension_error');
  }

  async next(matches, from = this.events.length) {
    for (; ; await once(this.lines, 'line')) {
      const event = this.events.slice(from).find(matches);
      if (event) return event;
    }
  }

  send(record) {
    this.child.stdin.write(`${JSON.stringify(record)}\n`);
  }

  call(command) {
    const id = crypto.randomUUID();
    this.send({ id, ...command });
    return this.next((event) => event.id === id);
  }

  /** Resolves when the run that the prompt starts has settled. */
  prompt(message) {
    this.send({ type: 'prompt', message });
    return this.next(({ type }) => type === 'agent_settled');
  }

  command(message) {
    return this.call({ type: 'prompt', message });
  }

  async stop(signal = 'SIGTERM') {
    this.child.kill(signal);
    await this.exited;
  }
}
