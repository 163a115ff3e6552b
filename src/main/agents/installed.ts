import { spawn } from 'cross-spawn';
import { LRUCache } from 'lru-cache';
import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { existsSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import which from 'which';
import { PROFILES, type Agent } from '../../core/agents/agents.ts';
import { refuse } from '../../core/phrase.ts';
import { unquoted } from '../../core/typed-path.ts';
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

/** Options that keep Pi from the network, the user's sessions and the project that it is started in. */
export const ISOLATED = [
  '--no-session',
  '--offline',
  '--no-approve',
  '--no-context-files',
  '--no-skills',
  '--no-prompt-templates',
];

const ANSWER_MS = 15_000;
const VERSION = /\d+\.\d+\.\d+/;

function packageAround(file: string, name: RegExp): string | undefined {
  for (let folder = dirname(file); folder !== dirname(folder); folder = dirname(folder)) {
    if (name.test(asText(readSettings(join(folder, 'package.json')).name))) return folder;
  }
  return undefined;
}

/** What a program prints when it is given no input, or nothing if it cannot be run. */
export async function printedBy(path: string, args: string[], cwd?: string): Promise<string> {
  const child = spawn(path, args, { cwd, stdio: ['ignore', 'pipe', 'ignore'], timeout: ANSWER_MS, windowsHide: true });
  child.on('error', () => {});
  return child.stdout ? await text(child.stdout).catch(() => '') : '';
}

const askedVersions = new LRUCache<string, string>({
  max: 4,
  ttl: 60_000,
  fetchMethod: (path) => printedBy(path, ['--version']),
});

/** A typed path as it is to be saved. A launcher shows whose it is by the options in its help. */
export async function checkedProgram(typed: string, agent: Agent): Promise<string> {
  const { name, command } = PROFILES[agent];
  const path = expandHome(unquoted(typed));
  if (!existsSync(path)) refuse('There is no such file.');
  if (!(await which(path, { nothrow: true }))) refuse('That file is not a program.');
  if (!packageAround(realpathSync(path), command.packageName)) {
    const help = await printedBy(path, ['--help']);
    const isAgent = [command.resumeOption, '--provider'].every((option) => help.includes(option));
    if (!isAgent) refuse('That program is not {agent}.', { agent: name });
  }
  return unquoted(typed);
}

/** The path of the agent's program, if the user has set one. */
export function chosenProgram(store: Store, agent: Agent): string | undefined {
  const { pathSetting } = PROFILES[agent].command;
  const chosen = pathSetting && settingsOf(store)[pathSetting];
  return chosen ? expandHome(chosen) : undefined;
}

/** The agent's program on this machine, found without running it. */
export async function programOf(store: Store, agent: Agent): Promise<Omit<Installed, 'version'> | undefined> {
  const { program, packageName } = PROFILES[agent].command;
  const path = chosenProgram(store, agent) ?? (await which(program, { nothrow: true }));
  return path && existsSync(path) ? { path, packageDir: packageAround(realpathSync(path), packageName) } : undefined;
}

/** A package tells the version at once; a bare binary has to be asked. */
export async function installedAgent(store: Store, agent: Agent): Promise<Installed | undefined> {
  const program = await programOf(store, agent);
  if (!program) return undefined;
  const { path, packageDir } = program;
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
