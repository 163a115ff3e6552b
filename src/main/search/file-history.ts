import type { FileUse, KnownFile } from '../../core/contract/library.ts';
import { projectOf } from '../../core/library/row.ts';
import { fullPath, plainPath } from '../../core/tools/paths.ts';
import type { SearchScope } from '../library/catalog.ts';
import type { IndexFile } from '../library/index-file.ts';
import { handleOf } from '../sessions/handles.ts';
import { baseOf } from './touches.ts';

/** The calls of one session that read or changed one file. */
export interface Touches extends Omit<FileUse, 'session'> {
  file: number;
  nameId: number;
}

/** How many names are looked at for a piece of a path, and how many files are offered. */
const OFFERED = { names: 40, files: 8 };

const TOUCHES = `
  SELECT file, names.id AS nameId, path, names.name, sum(changes) AS edits, sum(1 - changes) AS reads, max(time) AS time
  FROM names CROSS JOIN touches ON touches.name = names.id CROSS JOIN files ON files.id = file
  WHERE names.id IN (SELECT value FROM json_each(?)) GROUP BY file, names.id ORDER BY time DESC`;

function touchesOfNames(index: IndexFile, ids: number[], scope: SearchScope): Touches[] {
  const all = index.sql<Touches>(TOUCHES).all(JSON.stringify(ids));
  return all.filter(({ path }) => scope.allows(path));
}

/** A file is named by any number of whole steps from the end of its path, in its worktree or in the main one. */
function isNamed(asked: string, { path, name }: Touches, scope: SearchScope): boolean {
  const folders = scope.summaryOf?.(path) ?? { cwd: '', project: '' };
  const ending = asked.startsWith('/') ? asked : `/${asked}`;
  return [folders.cwd, folders.project].some((folder) => `/${fullPath(name, folder)}`.toLowerCase().endsWith(ending));
}

/** The sessions that touched any of these files, the latest first. */
export function touchesOf(index: IndexFile, files: string[], scope: SearchScope): Touches[] {
  const asked = files.map((file) => plainPath(file.replace(/^@|:\d+(:\d+)?$/g, '')).toLowerCase());
  const named = index.sql<number>('SELECT id FROM names WHERE base = ?').pluck();
  const ids = asked.flatMap((file) => named.all(baseOf(file)));
  return touchesOfNames(index, ids, scope).filter((touches) => asked.some((file) => isNamed(file, touches, scope)));
}

export function useOf({ file, nameId, ...touches }: Touches): FileUse {
  return { ...touches, session: handleOf(touches.path) };
}

/** The files whose path holds a text. Those whose own name starts with it come first, and then the latest touched. */
export function filesLike(index: IndexFile, text: string, scope: SearchScope): KnownFile[] {
  const piece = plainPath(text.trim()).toLowerCase();
  const base = baseOf(piece);
  if (!base) return [];
  const ids = index
    .sql<number>(
      `SELECT id FROM names WHERE instr(lower(name), :piece) OR (base = :base AND instr(:piece, lower(name)))
       ORDER BY base = :base DESC, instr(base, :base) = 1 DESC, id DESC LIMIT ${OFFERED.names}`,
    )
    .pluck()
    .all({ piece, base });
  const files = new Map<string, KnownFile>();
  for (const { path, name, edits } of touchesOfNames(index, ids, scope)) {
    const project = scope.summaryOf?.(path)?.project ?? '';
    const key = `${projectOf(project)}\0${name}`;
    const file = files.get(key) ?? { name, project, sessions: 0, edits: 0 };
    files.set(key, { ...file, sessions: file.sessions + 1, edits: file.edits + edits });
  }
  const rank = ({ name }: KnownFile): number => Number(baseOf(name) !== base) + Number(!baseOf(name).startsWith(base));
  return [...files.values()].sort((a, b) => rank(a) - rank(b)).slice(0, OFFERED.files);
}

/** The positions of the results by which a session touched a file. */
export function resultsTouching(index: IndexFile, path: string, name: string): number[] {
  const sql = `SELECT DISTINCT result FROM touches
               WHERE file = (SELECT id FROM files WHERE path = ?)
                 AND name = (SELECT id FROM names WHERE base = ? AND name = ?) ORDER BY result`;
  return index.sql<number>(sql).pluck().all(path, baseOf(name), name);
}
