import { spawn } from 'cross-spawn';
import { LRUCache } from 'lru-cache';
import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { existsSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import which from 'which';
import { PROFILES, type Agent } from '../../core/agents/agents.ts';
import { refuse } from '../../core/phrase.ts';
import { asText } from '../../core/session/entry.ts';
import { settingsOf } from '../store/settings.ts';
import { expandHome } from '../system/paths.ts';
import type { Store } from '../store/store.ts';
import { readSettings } from './settings.ts';

export interface Installed {
  /** The program to run. */
  path: string;
  version?: string;
  /** The folder of its npm package, if it is one. */
  packageDir?: string;
}

const VERSION = /\d+\.\d+\.\d+/;

function packageAround(file: string, name: RegExp): string | undefined {
  for (let folder = dirname(file); folder !== dirname(folder); folder = dirname(folder)) {
    if (name.test(asText(readSettings(join(folder, 'package.json')).name))) return folder;
  }
  return undefined;
}

const askedVersions = new LRUCache<string, string>({
  max: 4,
  ttl: 60_000,
  fetchMethod: async (path) => {
    const child = spawn(path, ['--version'], { stdio: ['ignore', 'pipe', 'ignore'], timeout: 10_000 }).on(
      'error',
      () => {},
    );
    return child.stdout ? await text(child.stdout).catch(() => '') : '';
  },
});

/** The path of the agent's program, if the user has set one. */
export function chosenProgram(store: Store, agent: Agent): string | undefined {
  const { pathSetting } = PROFILES[agent].command;
  const chosen = pathSetting && settingsOf(store)[pathSetting];
  return chosen ? expandHome(chosen) : undefined;
}

/** The agent's program on this machine. Its package tells the version at once; a bare binary has to be asked. */
export async function installedAgent(store: Store, agent: Agent): Promise<Installed | undefined> {
  const { program, packageName } = PROFILES[agent].command;
  const path = chosenProgram(store, agent) ?? (await which(program, { nothrow: true }));
  if (!path || !existsSync(path)) return undefined;
  const packageDir = packageAround(realpathSync(path), packageName);
  const said = packageDir
    ? asText(readSettings(join(packageDir, 'package.json')).version)
    : await askedVersions.fetch(path);
  return { path, packageDir, version: VERSION.exec(said ?? '')?.[0] };
}

export async function spawnPi(store: Store, args: string[], cwd: string): Promise<ChildProcessWithoutNullStreams> {
  const { path } =
    (await installedAgent(store, 'pi')) ?? refuse('Pi was not found. Install it, or give its path in Settings.');
  return spawn(path, args, { cwd, windowsHide: true });
}
