import { existsSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import satisfies from 'semver/functions/satisfies.js';
import type { Change } from '../../core/change/change.ts';
import type { Obedience } from '../../core/contract/write.ts';
import { phrase } from '../../core/phrase.ts';
import { asText } from '../../core/session/entry.ts';
import { stringsIn } from '../../core/session/message.ts';
import { notesOf } from '../../core/session/skeleton.ts';
import { agentDir } from '../system/paths.ts';
import type { SessionFile } from '../sessions/session-file.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { installedAgent } from '../agents/installed.ts';
import { readSettings } from '../agents/settings.ts';

/** The names of the packages and extensions that Pi loads in a project, as one text. */
function extensionNames(cwd: string | undefined): string {
  const folders = [agentDir('pi'), ...(cwd ? [join(cwd, '.pi')] : [])];
  return folders
    .flatMap((folder) => {
      const { packages, extensions } = readSettings(join(folder, 'settings.json'));
      const sources = stringsIn([packages, extensions]);
      const local = sources.map((source) => asText(readSettings(resolve(folder, source, 'package.json')).name));
      const loose = existsSync(join(folder, 'extensions')) ? readdirSync(join(folder, 'extensions')) : [];
      return [...sources, ...local, ...loose];
    })
    .join('\n');
}

function atomicObedience(version: string | undefined, wroteLines: boolean): Obedience {
  if (version && !satisfies(version, '0.8.28 - 0.9.8')) {
    const sentence = phrase(
      'Atomic {version} ignores deletions; only 0.8.28 to 0.9.8 obey them. Use its own /compact instead.',
      { version },
    );
    return { verdict: 'no', sentence };
  }
  if (wroteLines) {
    const sentence = phrase(
      'This session was compacted by Atomic 0.9.9 or later, which ignores deletions. Use its own /compact instead.',
    );
    return { verdict: 'no', sentence };
  }
  return version
    ? { verdict: 'yes', sentence: phrase('Your Atomic {version} will obey this.', { version }) }
    : {
        verdict: 'unknown',
        sentence: phrase('Atomic was not found here; versions 0.8.28 to 0.9.8 obey this, and others ignore it.'),
      };
}

function piObedience(version: string | undefined, extensions: string, deletes: boolean): Obedience {
  if (!version) {
    return {
      verdict: 'unknown',
      sentence: phrase('Pi was not found here; version 0.87 or later obeys this with no extension.'),
    };
  }
  if (satisfies(version, '>=0.87')) {
    return { verdict: 'yes', sentence: phrase('Your Pi {version} will obey this, with no extension.', { version }) };
  }
  const extension = /coppice/i.test(extensions)
    ? 'Coppice'
    : !deletes && /midcompact/i.test(extensions) && 'pi-midcompact';
  return extension
    ? {
        verdict: 'yes',
        sentence: phrase('Your Pi {version} will obey this through the {extension} extension.', { version, extension }),
      }
    : {
        verdict: 'no',
        sentence: phrase(
          'Your Pi {version} would ignore this. Upgrade to Pi 0.87 or later, or install the Coppice extension.',
          { version },
        ),
      };
}

/** Whether the installed agent will send a shortened context. Only a commit is ever held back by the answer. */
export async function obedienceTo({ store }: Workspace, file: SessionFile, change: Change): Promise<Obedience> {
  if (change.kind !== 'commit') return { verdict: 'yes', sentence: phrase('') };
  const { agent, header, skeleton } = file.use((session) => session);
  const version = (await installedAgent(store, agent))?.version;
  return agent === 'atomic'
    ? atomicObedience(
        version,
        notesOf(skeleton, 'compaction').some(([, note]) => note.verbatimLines),
      )
    : piObedience(version, extensionNames(asText(header.cwd)), change.deletions.length > 0);
}
