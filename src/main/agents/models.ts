import { createRequire } from 'node:module';
import { join } from 'node:path';
import { stateOnPath } from '../../core/context/context.ts';
import { transactionAt } from '../../core/midcompact/transaction.ts';
import { asCount, asText, isRecord, type AssistantMessage } from '../../core/session/entry.ts';
import type { Session } from '../../core/session/session.ts';
import { Kind } from '../../core/session/skeleton.ts';
import { pathTo } from '../../core/session/tree.ts';
import type { Installed } from './installed.ts';
import { readSettings } from './settings.ts';

/** A model as the installed Pi's catalog lists it. */
export function catalogEntry(packageDir: string, provider: string, model: string): Record<string, unknown> | undefined {
  if (!/^[\w-]+$/.test(provider)) return undefined;
  const folders = createRequire(join(packageDir, 'package.json')).resolve.paths('@earendil-works/pi-ai') ?? [];
  const listed = folders
    .flatMap((folder) =>
      Object.values(readSettings(join(folder, '@earendil-works/pi-ai/dist/providers/data', `${provider}.json`))),
    )
    .flatMap((models) => (isRecord(models) ? Object.values(models).filter(isRecord) : []));
  return listed.find(({ id }) => id === model);
}

/**
 * The model's window, as pi-midcompact recorded it on the branch or as the installed Pi's catalog lists it. The
 * user's `models.json` is not read, because it can hold keys.
 */
export function contextWindowOf(
  { session, leaf }: { session: Session; leaf: number },
  pi: Installed | undefined,
): number | undefined {
  const path = pathTo(session.skeleton, leaf);
  const recorded =
    transactionAt(session, leaf)?.data.anchorUsage ?? stateOnPath(session, path)?.lastCommit?.anchorUsage;
  const last = path.findLast((entry) => session.skeleton.kind[entry] === Kind.assistant);
  const reply = last === undefined ? undefined : (session.read(last) as { message: AssistantMessage }).message;
  const listed =
    reply &&
    pi?.packageDir &&
    asCount(catalogEntry(pi.packageDir, asText(reply.provider), asText(reply.model))?.contextWindow);
  return asCount(recorded?.contextWindow) || listed || undefined;
}
