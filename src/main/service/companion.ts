import { once } from 'node:events';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import manifest from '../../../package.json' with { type: 'json' };
import type { companionCalls } from '../../core/contract/companion.ts';
import type { Handlers } from '../../core/contract/define.ts';
import { refuse } from '../../core/phrase.ts';
import { asText, isRecord } from '../../core/session/entry.ts';
import { spawnPi } from '../agents/installed.ts';
import { readSettings } from '../agents/settings.ts';
import { agentDir } from '../agents/places.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { compactsAutomatically, setAutoCompact } from '../companion/channel.ts';
import { unpackedFile } from '../system/unpacked.ts';

/** The package in the user's Pi settings that is Coppice, in the form that `pi remove` takes. */
function installedSource(): string | undefined {
  const folder = agentDir('pi');
  const { packages } = readSettings(resolve(folder, 'settings.json'));
  for (const listed of Array.isArray(packages) ? packages : []) {
    const source = asText(isRecord(listed) ? listed.source : listed);
    if (readSettings(resolve(folder, source, 'package.json')).name === manifest.name) return resolve(folder, source);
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
      const source = installedSource();
      if (installed === Boolean(source)) return;
      const args = source ? ['remove', source] : ['install', unpackedFile('.')];
      const child = await spawnPi(store, args, homedir());
      child.stdin.end();
      child.stdout.resume();
      const [[code], cause] = await Promise.all([once(child, 'close') as Promise<[number | null]>, text(child.stderr)]);
      if (code !== 0) refuse('“pi {command}” failed: {cause}', { command: args[0], cause: cause.trim().slice(-600) });
    },
    setAutoCompact: ({ on }) => setAutoCompact(on),
  };
}
