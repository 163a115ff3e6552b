import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { AGENTS, DEFAULT_AGENT, PROFILES, type Agent } from '../../core/agents/agents.ts';
import { asText } from '../../core/session/entry.ts';
import { agentDir, dataDirsOf, folderNameOf, sessionDirFromEnvironment } from '../agents/places.ts';
import { expandHome, isLocalFolder } from '../system/paths.ts';
import { withFile } from '../sessions/read-file.ts';
import type { DataFolder } from '../workspace/data-folder.ts';

/** Which folders make up the library. */
export interface Scope {
  /** Whether to look where the agents keep sessions. */
  discover: boolean;
  given: string[];
  added: string[];
  sample: boolean;
}

export const ADDED_FOLDERS = 'library/folders';

export function scopeOf({ roots, store }: DataFolder): Scope {
  const added = roots ? [] : ((store.get(ADDED_FOLDERS) as string[] | undefined) ?? []);
  return { discover: !roots, given: roots ?? [], added, sample: false };
}

function sessionDirIn(folder: string): string {
  // Most projects have none, and an error for each costs more than the rest of a sweep's start.
  if (!existsSync(folder)) return '';
  try {
    const text = withFile(join(folder, 'settings.json'), (fd) => readFileSync(fd, 'utf8'));
    return asText((JSON.parse(text.trim()) as { sessionDir?: unknown }).sessionDir);
  } catch {
    // The agents, too, go on without settings that they cannot read.
    return '';
  }
}

const folderIn = (cwd: string, folder: string): string =>
  folder.startsWith('~') ? expandHome(folder) : resolve(cwd, folder);

/** `sessionDir` may be relative to a project, or set by one, so the projects known so far lead to more folders. */
function agentRoots(agent: Agent, projects: string[]): string[] {
  const shared = [sessionDirFromEnvironment(agent), sessionDirIn(agentDir(agent))];
  const inProjects = projects.flatMap((cwd) =>
    [...shared, sessionDirIn(join(cwd, PROFILES[agent].places.folder))]
      .filter(Boolean)
      .map((folder) => folderIn(cwd, folder)),
  );
  return [...dataDirsOf(agent).map((folder) => join(folder, 'sessions')), ...inProjects];
}

/** Where Pi itself would put a new session of a project. */
export function sessionFolderFor(cwd: string): string {
  const agent = DEFAULT_AGENT;
  const chosen =
    sessionDirFromEnvironment(agent) ||
    sessionDirIn(join(cwd, PROFILES[agent].places.folder)) ||
    sessionDirIn(agentDir(agent));
  if (chosen) return folderIn(cwd, chosen);
  return join(agentDir(agent), 'sessions', folderNameOf(cwd));
}

export function rootsOf({ discover, given, added }: Scope, cwds: Iterable<string>): string[] {
  const projects = [process.cwd(), ...new Set(cwds)].filter(isLocalFolder);
  const discovered = discover ? AGENTS.flatMap((agent) => agentRoots(agent, projects)) : [];
  return [...new Set([...discovered, ...given, ...added])];
}
