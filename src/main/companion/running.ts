import { once } from 'node:events';
import { existsSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { connect, type Socket } from 'node:net';
import { join } from 'node:path';
import * as v from 'valibot';
import { readSettings } from '../agents/settings.ts';
import { Presence, presenceDir } from './channel.ts';

export interface RunningPi extends Presence {
  /** Where it announced itself. */
  notice: string;
}

/** The Pis that say they have a saved session open, each with the session's real path. */
export function announcedPis(): RunningPi[] {
  const folder = presenceDir();
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith('.json')) : [];
  return names.flatMap((name) => {
    const notice = join(folder, name);
    const { success, output } = v.safeParse(Presence, readSettings(notice));
    if (!success) return [];
    return { ...output, notice, file: existsSync(output.file) ? realpathSync.native(output.file) : output.file };
  });
}

/** A Pi that crashed listens no more, whoever has its process id now. Its notice is removed. */
export async function reach({ address, notice }: RunningPi): Promise<Socket | undefined> {
  const socket = connect(address).on('error', () => {});
  try {
    await once(socket, 'connect');
    return socket;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code !== 'ECONNREFUSED' && code !== 'ENOENT') throw error;
    rmSync(notice, { force: true });
    return undefined;
  }
}
