import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import satisfies from 'semver/functions/satisfies.js';
import { PROFILES, type Agent } from '../../core/agents/agents.ts';
import type { Support } from '../../core/agents/profile.ts';
import type { Change } from '../../core/change/change.ts';
import { closingGraftOf, isGraft } from '../../core/change/graft.ts';
import { planChange } from '../../core/change/plan.ts';
import { phrase } from '../../core/phrase.ts';
import { asText, type Entry } from '../../core/session/entry.ts';
import { stringsIn } from '../../core/session/message.ts';
import { notesOf } from '../../core/session/skeleton.ts';
import { tipOf } from '../../core/session/tree.ts';
import { agentDir } from '../agents/places.ts';
import type { SessionFile } from '../sessions/session-file.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { installedAgent } from '../agents/installed.ts';
import { readSettings } from '../agents/settings.ts';

/** The names of the packages and extensions that the agent loads in a project, as one text. */
function extensionNames(agent: Agent, cwd: string | undefined): string {
  const folders = [agentDir(agent), ...(cwd ? [join(cwd, PROFILES[agent].places.folder)] : [])];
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

function linesOf(file: SessionFile, change: Change): Entry[] {
  const trial = { batch: 'trial', now: new Date().toISOString(), newId: randomUUID };
  return file.use((session) => planChange(session, change, trial)).entries;
}

/** A repair that joins a broken history again does that for every agent. */
function mendsByEdits(lines: Entry[]): boolean {
  return lines.some(({ type }) => type === 'context_edit') && !lines.some(({ coppice }) => coppice?.rejoined);
}

/** A commit or a masking that is ignored does not do what was asked, and nor does the undo of a graft under later work. */
function restsOnEdits(file: SessionFile, change: Change): boolean {
  if (change.kind === 'repair') return mendsByEdits(linesOf(file, change));
  if (change.kind !== 'undo') return change.kind === 'commit' || change.kind === 'mask';
  return file.use((session) => {
    const entry = session.find(change.entryId);
    return isGraft(session, entry) && closingGraftOf(session, tipOf(session.skeleton)) !== entry;
  });
}

/** Whether the installed agent will send a shortened context. Only some changes are held back by the answer. */
export async function supportFor({ store }: Workspace, file: SessionFile, change: Change): Promise<Support> {
  if (!restsOnEdits(file, change)) return { verdict: 'yes', sentence: phrase('') };
  const { agent, header, skeleton } = file.use((session) => session);
  const version = (await installedAgent(store, agent))?.version;
  const support = PROFILES[agent].supportFor({
    version,
    isIn: (range) => satisfies(version ?? '', range),
    extensions: extensionNames(agent, asText(header.cwd)),
    needsEdits: () =>
      change.kind !== 'commit' ||
      change.deletions.length + (change.trims?.length ?? 0) > 0 ||
      linesOf(file, change).some(({ coppice }) => coppice?.withheld),
    boundaries: notesOf(skeleton, 'compaction').map(([, note]) => note.form),
  });
  if (support.verdict === 'no' || !file.hasUnknownAuthor) return support;
  const sentence = phrase(
    'A program that Coppice does not know wrote this session, and it may ignore this change. Resume the session in {agent} instead. {support}',
    { agent: PROFILES[agent].name, support: support.sentence },
  );
  return { verdict: 'unknown', sentence };
}
