import { LRUCache } from 'lru-cache';
import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { withFile } from '../sessions/read-file.ts';
import { isLocalFolder } from '../system/paths.ts';

function pathIn(file: string): string | undefined {
  try {
    const text = withFile(file, (fd) => readFileSync(fd, 'utf8'));
    const path = resolve(dirname(file), text.replace(/^gitdir:/, '').trim());
    return isLocalFolder(path) ? path : undefined;
  } catch {
    return undefined;
  }
}

/** A linked worktree's `.git` is a file. It names a folder of the repository, whose `commondir` names the rest. */
function inMainWorktree(cwd: string): string {
  let top = cwd;
  while (!existsSync(join(top, '.git'))) {
    if (top === dirname(top)) return cwd;
    top = dirname(top);
  }
  const own = pathIn(join(top, '.git'));
  const common = own && pathIn(join(own, 'commondir'));
  if (!common) return cwd;
  return join(basename(common).startsWith('.') ? dirname(common) : common, relative(top, cwd));
}

const folders = new LRUCache<string, string | false>({
  max: 10_000,
  ttl: 2000,
  memoMethod: (cwd) => isLocalFolder(cwd) && existsSync(cwd) && inMainWorktree(cwd),
});

/** The folder that stands for `cwd` in all worktrees of its repository. It is not known once `cwd` has gone. */
export function projectFolderOf(cwd: string): string | undefined {
  return folders.memo(cwd) || undefined;
}
