import { modelAt } from '../../core/context/model.ts';
import { damageFindings } from '../../core/doctor/diagnose.ts';
import type { Finding } from '../../core/doctor/finding.ts';
import type { RequestLimits } from '../../core/repair/images.ts';
import { asCount, isRecord } from '../../core/session/entry.ts';
import { pathTo, tipOf } from '../../core/session/tree.ts';
import { installedAgent } from '../agents/installed.ts';
import { catalogModels } from '../agents/models.ts';
import { hasUnfinishedLine } from '../sessions/scan.ts';
import type { SessionFile } from '../sessions/session-file.ts';
import type { Workspace } from '../workspace/workspace.ts';

/** The limits of a request to the session's model, if the installed Pi's catalog has them. */
export async function limitsFor({ store }: Workspace, file: SessionFile): Promise<RequestLimits | undefined> {
  const { provider, model } = file.use((session) =>
    modelAt({ session, path: pathTo(session.skeleton, tipOf(session.skeleton)) }),
  );
  const packageDir = (await installedAgent(store, 'pi'))?.packageDir;
  const listed = packageDir && catalogModels(packageDir, provider).find(({ id }) => id === model)?.inputLimits;
  if (!isRecord(listed)) return undefined;
  const images = isRecord(listed.images) ? listed.images : {};
  const limits = {
    bytes: asCount(listed.maxRequestBytes),
    images: asCount(images.maxPerRequest),
    imagesInMessage: asCount(images.maxPerMessage),
  };
  return Object.values(limits).some(Boolean) ? limits : undefined;
}

export function examine(file: SessionFile, limits?: RequestLimits): Finding[] {
  const { cursor } = file;
  return file.use((session) => damageFindings(session, hasUnfinishedLine(cursor) ? cursor.line : undefined, limits));
}
