import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { isAbsolute, join, relative, sep } from 'node:path';
import { AGENTS, DEFAULT_AGENT, PROFILES, type Agent, type Author } from '../../core/agents/agents.ts';
import { expandHome } from '../system/paths.ts';

const valueOf = (variable: string | undefined): string => (variable && process.env[variable]) || '';

/** The folder that holds an agent's settings. */
export function agentDir(agent: Agent): string {
  const { folder, agentDirVariable } = PROFILES[agent].places;
  return expandHome(valueOf(agentDirVariable) || `~/${folder}/agent`);
}

export function sessionDirFromEnvironment(agent: Agent): string {
  return valueOf(PROFILES[agent].places.sessionDirVariable);
}

/** Pi's name for the folder that holds a project's sessions. */
export function folderNameOf(cwd: string): string {
  return `--${cwd.replace(/^[/\\]/, '').replace(/[/\\:]/g, '-')}--`;
}

function subfoldersOf(folder: string): string[] {
  try {
    return readdirSync(folder).map((name) => join(folder, name));
  } catch {
    return [];
  }
}

/** The folders in which an agent keeps a `sessions` folder. */
export function dataDirsOf(agent: Agent): string[] {
  const { folder, xdgFolder, setups } = PROFILES[agent].places;
  const setupsIn = (root: string): string[] => (setups ? subfoldersOf(join(root, setups)) : []);
  const underXdg = xdgFolder && process.env.XDG_DATA_HOME ? [join(process.env.XDG_DATA_HOME, xdgFolder)] : [];
  const inHome = setupsIn(expandHome(`~/${folder}`)).map((setup) => join(setup, 'agent'));
  return [agentDir(agent), ...inHome, ...underXdg, ...underXdg.flatMap(setupsIn)];
}

function isInside(folder: string, realPath: string): boolean {
  if (!existsSync(folder)) return false;
  const steps = relative(realpathSync.native(folder), realPath);
  return steps.split(sep)[0] !== '..' && !isAbsolute(steps);
}

function keeps(agent: Agent, realPath: string): boolean {
  const sessionDir = sessionDirFromEnvironment(agent);
  const folders = [...dataDirsOf(agent), ...(sessionDir ? [expandHome(sessionDir)] : [])];
  return (
    realPath.split(sep).includes(PROFILES[agent].places.folder) || folders.some((folder) => isInside(folder, realPath))
  );
}

/** Whom a file's place gives away. Forks of Pi keep their sessions in `.NAME/agent/sessions`, and some in Pi's own. */
export function authorByPlace(realPath: string): Author | undefined {
  const fork = AGENTS.find((agent) => agent !== DEFAULT_AGENT && keeps(agent, realPath));
  if (fork) return fork;
  const isInForksFolder = /[/\\]\.[^/\\]+[/\\]agent[/\\]sessions[/\\]/.test(realPath);
  return isInForksFolder && !keeps(DEFAULT_AGENT, realPath) ? 'unknown' : undefined;
}
