import { fstatSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { PROFILES, type Agent } from '../../core/agents/agents.ts';
import { LIMITS } from '../../core/limits.ts';
import type { Entry } from '../../core/session/entry.ts';
import { blocksOf } from '../../core/session/message.ts';
import { storedMessages } from '../../core/session/stored-messages.ts';
import { dataDirsOf } from '../agents/places.ts';
import { withFile } from './read-file.ts';

/** A session can name only a hash, so it cannot lead to any other file. */
const REFERENCE = /^blob:sha256:([0-9a-f]{64})$/;

/** The folder beside the `sessions` that the file lies in comes first, so that a folder which was moved whole works. */
function imageFolders(sessionPath: string, agent: Agent, name: string): string[] {
  let folder = dirname(sessionPath);
  while (basename(folder) !== 'sessions' && folder !== dirname(folder)) folder = dirname(folder);
  const beside = basename(folder) === 'sessions' ? [dirname(folder)] : [];
  return [...beside, ...dataDirsOf(agent)].map((root) => join(root, name));
}

function readImage(path: string, room: number): string | undefined {
  try {
    return withFile(path, (fd) => (fstatSync(fd).size > room ? undefined : readFileSync(fd).toString('base64')));
  } catch {
    return undefined;
  }
}

/**
 * Puts into a freshly parsed entry the images that its agent keeps in files, and gives how many characters that added.
 * One that cannot be read keeps its reference, as it does in the agent.
 */
export function inlineImages(entry: Entry, sessionPath: string, agent: Agent): number {
  const { imageFolder } = PROFILES[agent].reading;
  if (!imageFolder) return 0;
  let added = 0;
  for (const block of storedMessages(entry).flatMap(blocksOf)) {
    const hash = block.type === 'image' && REFERENCE.exec(block.data)?.[1];
    if (!hash) continue;
    const room = LIMITS.lineBytes - added;
    const found = imageFolders(sessionPath, agent, imageFolder).map((folder) => readImage(join(folder, hash), room));
    block.data = found.find(Boolean) ?? block.data;
    added += block.data.length;
  }
  return added;
}
