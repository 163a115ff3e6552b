import { accessSync, constants, readdirSync, realpathSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';

/** A file that may be a session, by its real path. */
export interface Found {
  path: string;
  size: number;
  modified: number;
  /** Changes whenever the file or the right to read it does. */
  stamp: string;
}

const NEVER_SESSIONS = new Set(['node_modules', '.git']);

/** Files vanish, links dangle and folders are closed to us. None of that stops a walk. */
function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

export function lookAt(path: string): Found | undefined {
  const stats = attempt(() => statSync(path));
  if (!stats?.isFile()) return undefined;
  const { ino, size, mtimeMs, ctimeMs, birthtimeMs } = stats;
  // Some file systems record no birth. There a file is known by its last write, and lost if that comes with the move.
  const identity = `${ino}/${birthtimeMs || mtimeMs}`;
  return { path, size, modified: mtimeMs, stamp: `${identity} ${size} ${ctimeMs}` };
}

/** The part of a stamp that a rename keeps, and that a new file on a reused inode does not share. */
export function identityOf(stamp: string): string {
  return stamp.slice(0, stamp.indexOf(' '));
}

/** Those of `roots` that exist, as the real paths of their files begin. */
export function realFolders(roots: string[]): string[] {
  return roots.flatMap((root) => attempt(() => join(realpathSync.native(root), sep)) ?? []);
}

export interface Walk {
  /** Hears of a folder before it is read. */
  enter?: (folder: string) => void;
  /** Hears of a folder that is there, and that the user may not read. */
  barred?: (folder: string) => void;
}

/** Every `.jsonl` file under the roots, once however many links lead to it. */
export function discover(roots: string[], { enter, barred }: Walk = {}): Map<string, Found> {
  const files = new Map<string, Found>();
  const reading = <Result>(folder: string, read: () => Result): Result | undefined => {
    try {
      return read();
    } catch (error) {
      if (/^(EACCES|EPERM|EIO)$/.test((error as NodeJS.ErrnoException).code ?? '')) barred?.(folder);
      return undefined;
    }
  };
  const folders = new Set(roots.flatMap((root) => reading(root, () => realpathSync.native(root)) ?? []));
  for (const folder of folders) {
    enter?.(folder);
    const prefix = folder.endsWith(sep) ? folder : folder + sep;
    // Without the right to enter a folder, its names can be read and its files cannot.
    const children = reading(folder, () => {
      accessSync(folder, constants.X_OK);
      return readdirSync(folder, { withFileTypes: true });
    });
    for (const child of children ?? []) {
      const isLink = child.isSymbolicLink();
      const path = isLink ? attempt(() => realpathSync.native(prefix + child.name)) : prefix + child.name;
      if (!path || NEVER_SESSIONS.has(child.name)) continue;
      if ((isLink ? attempt(() => statSync(path)) : child)?.isDirectory()) folders.add(path);
      else if (child.name.endsWith('.jsonl')) {
        const found = lookAt(path);
        if (found) files.set(path, found);
      }
    }
  }
  return files;
}
