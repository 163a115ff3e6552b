/** The only module that opens a session file for writing. It adds to the end of a file or makes a new one, no more. */
import {
  closeSync,
  constants,
  copyFileSync,
  fstatSync,
  fsyncSync,
  openSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { refuse } from '../../core/phrase.ts';
import type { FileMark } from '../sessions/file-mark.ts';
import { readBytes } from '../sessions/lines.ts';
import { refuseFileError } from '../sessions/read-file.ts';

const { O_APPEND, O_NOFOLLOW, O_RDWR, COPYFILE_EXCL, COPYFILE_FICLONE } = constants;

function writing<Result>(path: string, flags: number | string, write: (fd: number) => Result, mode?: number): Result {
  try {
    const fd = openSync(path, flags, mode);
    try {
      const result = write(fd);
      fsyncSync(fd);
      return result;
    } finally {
      closeSync(fd);
    }
  } catch (error) {
    refuseFileError(error, path);
  }
}

/** Appends `lines` in one write and syncs, unless the file has grown past `mark`. Says whether it wrote. */
export function appendLines(path: string, mark: FileMark, lines: object[]): boolean {
  const text = Buffer.from(`\n${lines.map((line) => `${JSON.stringify(line)}\n`).join('')}`);
  return writing(path, O_RDWR | O_APPEND | O_NOFOLLOW, (fd) => {
    // A line that is not whole gets its line feed first, so that ours does not fuse with it.
    const start = readBytes(fd, mark.size - 1, 1)[0] === 0x0a ? 1 : 0;
    const { ino, size, nlink } = fstatSync(fd);
    if (ino !== mark.inode || nlink === 0)
      refuse('The session file was replaced. Look at it again first.', {}, 'stale');
    if (size !== mark.size) return false;
    writeFileSync(fd, text.subarray(start));
    return true;
  });
}

/** Writes a new session, as private as `original` if it has one. It appears whole or not at all. */
export function createSessionFile(path: string, original: string | undefined, lines: Iterable<object>): void {
  const partial = `${path}.partial`;
  const write = (fd: number): void => {
    for (const line of lines) writeFileSync(fd, `${JSON.stringify(line)}\n`);
  };
  try {
    writing(partial, 'wx', write, (original ? statSync(original).mode & 0o777 : 0) | 0o600);
    renameSync(partial, path);
  } finally {
    rmSync(partial, { force: true });
  }
}

export function backUp(path: string, backupPath: string): void {
  try {
    copyFileSync(path, backupPath, COPYFILE_EXCL | COPYFILE_FICLONE);
  } catch (error) {
    refuseFileError(error, backupPath);
  }
  writing(backupPath, 'r+', () => {});
}
