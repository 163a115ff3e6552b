import { asText } from '../session/entry.ts';
import { oneLine } from '../session/message.ts';
import type { Session } from '../session/session.ts';
import { pathTo } from '../session/tree.ts';
import type { Action } from '../tools/actions.ts';
import { commandOf } from '../tools/effects.ts';
import { projectPath } from '../tools/paths.ts';
import { programsIn } from '../tools/shell.ts';
import { changedLines, type DiffLine } from '../transcript/edits.ts';
import { stepsIn, type Step, type Work } from './steps.ts';

/** What one call did to one file. `action` and `file` are places in the step's actions and in that action's files. */
export interface FileEdit extends Pick<Step, 'prompt' | 'reply' | 'call' | 'result'> {
  action: number;
  file: number;
  added: number;
  removed: number;
}

export interface ChangedFile {
  /** From the project's folder, if it is inside it. */
  path: string;
  edits: FileEdit[];
  added: number;
  removed: number;
}

export interface GitCommit extends Pick<Step, 'prompt' | 'reply'> {
  /** Empty if git did not print it. */
  hash: string;
  subject: string;
}

/** Files in the order of their first change. */
export interface Changes {
  files: ChangedFile[];
  commits: GitCommit[];
}

const COMMITTED = /^\[[^\]\n]* ([0-9a-f]{7,40})\] (.*)$/gm;
const NOT_COMMITTED = /nothing (?:added )?to commit|no changes added to commit|^(?:fatal|error):/m;

function commitsBy({ call, outcome, output }: Action): Pick<GitCommit, 'hash' | 'subject'>[] {
  const command = commandOf(call);
  if (!command.includes('commit')) return [];
  const words = programsIn(command).find(([name, ...rest]) => name === 'git' && rest.slice(0, 5).includes('commit'));
  if (!words || words.includes('--dry-run')) return [];
  const printed = [...output.matchAll(COMMITTED)].map(([, hash, subject]) => ({ hash, subject: oneLine(subject) }));
  if (printed.length > 0 || outcome !== 'done' || NOT_COMMITTED.test(output)) return printed;
  const flag = words.findIndex((word) => /^(-[a-z]*m|--message)$/.test(word));
  return [{ hash: '', subject: flag < 0 ? '' : oneLine(asText(words[flag + 1]).split('\n')[0]) }];
}

/** The lines that an edit changed. A nested call has no details of its own. */
export function linesOfEdit(
  { actions, details }: Work,
  { action, file }: Pick<FileEdit, 'action' | 'file'>,
): DiffLine[] {
  const { call, files, isNested } = actions[action];
  return changedLines(call, isNested ? undefined : details, files[file]);
}

/** Gathers the files that steps changed and the commits that they made. */
export function changesIn(steps: Iterable<Step>, cwd: unknown): Changes {
  const files = new Map<string, ChangedFile>();
  const commits: GitCommit[] = [];
  for (const step of steps) {
    const { prompt, reply, call, result } = step;
    step.actions.forEach((done, action) => {
      if (done.effect === 'runs') commits.push(...commitsBy(done).map((commit) => ({ prompt, reply, ...commit })));
      if (done.effect !== 'changes' || done.outcome !== 'done') return;
      done.files.forEach((name, file) => {
        const lines = linesOfEdit(step, { action, file });
        const added = lines.filter(({ sign }) => sign === '+').length;
        const removed = lines.filter(({ sign }) => sign === '-').length;
        const path = projectPath(name, cwd);
        const changed = files.get(path) ?? { path, edits: [], added: 0, removed: 0 };
        changed.edits.push({ prompt, reply, call, result, action, file, added, removed });
        changed.added += added;
        changed.removed += removed;
        files.set(path, changed);
      });
    });
  }
  return { files: [...files.values()], commits };
}

export function changesAt(session: Session, leaf: number): Changes {
  return changesIn(stepsIn(session, pathTo(session.skeleton, leaf)), session.header.cwd);
}
