import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

export const ROOT = join(import.meta.dirname, '..', '..');
export const COPPICE = join(ROOT, 'bin', 'coppice.js');

/** A temporary home folder, with Pi's and Coppice's data inside it. */
export class Home {
  path = realpathSync(mkdtempSync(join(tmpdir(), 'coppice-test-')));
  agentDir = join(this.path, '.pi', 'agent');
  sessionsDir = join(this.agentDir, 'sessions');
  dataDir = join(this.path, 'data');

  get env() {
    const inherited = Object.entries(process.env).filter(([name]) =>
      /^(PATH|DISPLAY|WAYLAND_DISPLAY|XDG_RUNTIME_DIR|XAUTHORITY|SystemRoot|TEMP|TMPDIR)$/i.test(name),
    );
    return {
      ...Object.fromEntries(inherited),
      HOME: this.path,
      USERPROFILE: this.path,
      COPPICE_DATA_DIR: this.dataDir,
      PI_OFFLINE: '1',
    };
  }

  /** Writes a file under the home and gives its path. */
  write(relative, content) {
    const file = join(this.path, relative);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
    return file;
  }

  /** Saves a `Script` where Pi keeps sessions. */
  save(script, name = script.header.id) {
    return this.write(join('.pi', 'agent', 'sessions', '--project--', `${name}.jsonl`), String(script));
  }

  /** Runs the built command line: `{ status, stdout, stderr }`. */
  run(...args) {
    return spawnSync(process.execPath, [COPPICE, ...args], { env: this.env, encoding: 'utf8', maxBuffer: Infinity });
  }

  json(...args) {
    const { status, stdout, stderr } = this.run(...args, '--json');
    if (status !== 0) throw new Error(stderr);
    return JSON.parse(stdout);
  }

  remove() {
    rmSync(this.path, { recursive: true, force: true, maxRetries: 5 });
  }
}
