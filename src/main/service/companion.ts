import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import manifest from '../../../package.json' with { type: 'json' };
import type { companionCalls } from '../../core/contract/companion.ts';
import type { Handlers } from '../../core/contract/define.ts';
import { reasonOf, refuse } from '../../core/phrase.ts';
import { asText, isRecord } from '../../core/session/entry.ts';
import { spawnPi } from '../agents/installed.ts';
import { readSettings } from '../agents/settings.ts';
import { agentDir } from '../agents/places.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { compactsAutomatically, setAutoCompact } from '../companion/channel.ts';
import { unpackedFile } from '../system/unpacked.ts';

const settingsFile = (): string => resolve(agentDir('pi'), 'settings.json');

/** With such settings, `pi install` saves nothing and still reports success. */
function refuseBrokenSettings(): void {
  const path = settingsFile();
  try {
    if (existsSync(path)) JSON.parse(new TextDecoder().decode(readFileSync(path)) || '{}');
  } catch (error) {
    refuse('Pi cannot read its settings in {path}: {cause}. Correct that file, and try again.', {
      path,
      cause: reasonOf(error),
    });
  }
}

/** Where in its folder Pi clones a git source, whose address need not hold the package's name. */
function cloneOf(source: string): string {
  const [, host = '', path = ''] =
    /^(?:git:(?!\/))?(?:\w+:\/\/)?(?:[^@/]+@)?([^:/]+)(?::\d+(?=\/))?[:/]([^@#]+)/.exec(source) ?? [];
  return join('git', host, path.replace(/(\.git)?\/?$/, ''));
}

/** The package in the user's Pi settings that is Coppice, in the form that `pi remove` takes. */
function installedSource(): string | undefined {
  const folder = agentDir('pi');
  const { packages } = readSettings(settingsFile());
  const isCoppice = (path: string): boolean =>
    readSettings(resolve(folder, path, 'package.json')).name === manifest.name;
  for (const listed of Array.isArray(packages) ? packages : []) {
    const source = asText(isRecord(listed) ? listed.source : listed);
    if (isCoppice(source)) return resolve(folder, source);
    if (isCoppice(cloneOf(source))) return source;
    if (/^(npm|git|https?):/.test(source) && source.includes(manifest.name)) return source;
  }
  return undefined;
}

export function companionHandlers(workspace: Workspace): Handlers<typeof companionCalls> {
  const { store, presence } = workspace;
  workspace.onClose(() => presence.close());

  return {
    sessionsInPi: () => presence.follow(),
    stopWaiting: ({ session, only }) => presence.stopWaiting(session, only),
    companionStatus: () => ({
      installed: Boolean(installedSource()),
      autoCompact: compactsAutomatically(),
    }),
    installCompanion: async ({ installed }) => {
      refuseBrokenSettings();
      const source = installedSource();
      if (installed === Boolean(source)) return;
      const args = source ? ['remove', source] : ['install', unpackedFile('.')];
      const child = await spawnPi(store, args, homedir());
      child.stdin.end();
      child.stdout.resume();
      const [[code], cause] = await Promise.all([once(child, 'close') as Promise<[number | null]>, text(child.stderr)]);
      if (code !== 0) refuse('“pi {command}” failed: {cause}', { command: args[0], cause: cause.trim().slice(-600) });
      if (installedSource() === source) refuse('Pi could not save its settings in {path}.', { path: settingsFile() });
    },
    setAutoCompact: ({ on }) => setAutoCompact(on),
  };
}
