import { closeSync, constants, fstatSync, openSync } from 'node:fs';
import { refuse } from '../../core/phrase.ts';

/** Says what a failed file operation means for the user. */
export function refuseFileError(error: unknown, path: string): never {
  switch ((error as NodeJS.ErrnoException).code) {
    case 'ENOENT':
    case 'ENOTDIR':
      return refuse('{path} does not exist. It may have been moved or deleted.', { path }, 'gone');
    case 'EACCES':
    case 'EPERM':
    case 'EROFS':
      return refuse('Coppice is not allowed to use {path}. It may be read-only, or belong to another user.', { path });
    case 'ENOSPC':
    case 'EDQUOT':
    case 'EFBIG':
      return refuse('There is no room on the disk for {path}. Free some space and try again.', { path });
    case 'EIO':
      return refuse('The disk reported an error for {path}. Check the drive or the network share.', { path });
    case 'ELOOP':
      return refuse('{path} has become a symbolic link. Open the session again.', { path }, 'stale');
    default:
      throw error;
  }
}

/** Holds a file open for reading only while `use` runs, so that no number of sessions exhausts descriptors. */
export function withFile<Result>(path: string, use: (fd: number) => Result): Result {
  let fd: number;
  try {
    // Without O_NONBLOCK, opening a named pipe would wait for a writer.
    fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  } catch (error) {
    refuseFileError(error, path);
  }
  try {
    if (!fstatSync(fd).isFile()) refuse('{path} is not a file.', { path });
    return use(fd);
  } finally {
    closeSync(fd);
  }
}
