import { existsSync, readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { stateOnPath } from '../../core/context/context.ts';
import { windowOf, type ModelWindows } from '../../core/library/attention.ts';
import { transactionAt } from '../../core/midcompact/transaction.ts';
import { asCount, asText, isRecord, type AssistantMessage } from '../../core/session/entry.ts';
import type { Session } from '../../core/session/session.ts';
import { Kind } from '../../core/session/skeleton.ts';
import { pathTo } from '../../core/session/tree.ts';
import { readSettings } from './settings.ts';

/** The models that the installed Pi's catalog lists, of one provider or of all. */
export function catalogModels(packageDir: string, provider?: string): Record<string, unknown>[] {
  const folder = createRequire(join(packageDir, 'package.json'))
    .resolve.paths('@earendil-works/pi-ai')
    ?.map((modules) => join(modules, '@earendil-works/pi-ai/dist/providers/data'))
    .find((candidate) => existsSync(candidate));
  if (!folder) return [];
  const names = readdirSync(folder).filter((name) => provider === undefined || name === `${provider}.json`);
  return names
    .flatMap((name) => Object.values(readSettings(join(folder, name))))
    .flatMap((models) => (isRecord(models) ? Object.values(models).filter(isRecord) : []));
}

/** The model's window, as pi-midcompact recorded it on the branch or as Pi knows it. */
export function contextWindowOf(
  { session, leaf }: { session: Session; leaf: number },
  windows: ModelWindows,
): number | undefined {
  const path = pathTo(session.skeleton, leaf);
  const recorded =
    transactionAt(session, leaf)?.data.anchorUsage ?? stateOnPath(session, path)?.lastCommit?.anchorUsage;
  const last = path.findLast((entry) => session.skeleton.kind[entry] === Kind.assistant);
  const reply = last === undefined ? undefined : (session.read(last) as { message: AssistantMessage }).message;
  const listed = reply && windowOf({ provider: asText(reply.provider), model: asText(reply.model) }, windows);
  return asCount(recorded?.contextWindow) || listed || undefined;
}
