import { existsSync, realpathSync } from 'node:fs';
import { isAbsolute, relative, sep } from 'node:path';
import type { Agent } from '../../core/session/session.ts';
import type { Skeleton } from '../../core/session/skeleton.ts';
import { agentDir, expandHome } from '../system/paths.ts';

function isInside(folder: string, path: string): boolean {
  const steps = relative(folder, path);
  return steps.split(sep)[0] !== '..' && !isAbsolute(steps);
}

/** Atomic's headers do not name it, so its sessions are known by their folder or by entries that only it writes. */
export function agentOf(realPath: string, { notes }: Skeleton): Agent {
  const sessionDir = process.env.ATOMIC_CODING_AGENT_SESSION_DIR;
  const folders = [agentDir('atomic'), ...(sessionDir ? [expandHome(sessionDir)] : [])].filter((f) => existsSync(f));
  const isAtomic =
    realPath.includes(`${sep}.atomic${sep}`) ||
    folders.some((folder) => isInside(realpathSync.native(folder), realPath)) ||
    Object.values(notes).some(
      (note) => (note.type === 'deletion' && note.atomic) || (note.type === 'compaction' && note.verbatimLines),
    );
  return isAtomic ? 'atomic' : 'pi';
}
