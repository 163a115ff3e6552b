import { groupBy } from '../group.ts';
import { oneLine } from '../session/message.ts';
import type { Ending } from '../story/ending.ts';
import type { Counts } from './tally.ts';

/** A session as the index keeps it. */
export interface Summary extends Counts {
  /** The size of the next request. */
  context: number;
  ending: Ending;
  /** Whether the doctor finds something harmful. */
  isDamaged: boolean;
  id: string;
  cwd: string;
  /** The folder that it is listed under: `cwd`, or the same place in the repository's main worktree. */
  project: string;
  parentSession: string;
  created: number;
  modified: number;
  branches: number;
}

/** A session as the list shows it. */
export interface LibraryRow extends Omit<Summary, 'name' | 'firstMessage' | 'opening' | 'tools'> {
  handle: string;
  path: string;
  /** Its name, or else its first real request. */
  title: string;
}

export function summaryTitle({ name, opening, firstMessage }: Summary): string {
  return oneLine(name || opening.text || firstMessage);
}

/** The same for every spelling of one folder. Windows ignores case and takes either slash. */
export function projectOf(cwd: string): string {
  const isWindows = /^([a-z]:|\\\\)/i.test(cwd);
  return (isWindows ? cwd.toLowerCase().replaceAll('\\', '/') : cwd).replace(/(?<=.)\/$/, '');
}

function segmentsOf(path: string): string[] {
  return path.split(/[/\\]/).filter(Boolean);
}

/** For each project, the shortest end of its folder that no other project shares. */
export function projectNames(rows: Iterable<{ project: string }>): Map<string, string> {
  const cwds = new Set(Array.from(rows, ({ project }) => project));
  const names = new Map<string, string>();
  let unnamed = [...new Map(Array.from(cwds, (cwd) => [projectOf(cwd), cwd])).values()];
  for (let length = 1; unnamed.length > 0; length++) {
    const ending = (cwd: string): string => segmentsOf(cwd).slice(-length).join('/');
    const sharers = groupBy(unnamed, ending);
    unnamed = unnamed.filter((cwd) => {
      if (length > segmentsOf(cwd).length) names.set(projectOf(cwd), cwd);
      else if (sharers.get(ending(cwd))?.length === 1) names.set(projectOf(cwd), ending(cwd));
      return !names.has(projectOf(cwd));
    });
  }
  return names;
}
