import { randomUUID } from 'node:crypto';
import { dirname } from 'node:path';
import { assertWritable, planChange } from '../../core/change/plan.ts';
import { remedyFor, repairFor } from '../../core/doctor/finding.ts';
import { lostEntries } from '../../core/repair/rejoin.ts';
import { untangle } from '../../core/doctor/untangle.ts';
import { versionOf } from '../../core/session/entry.ts';
import { extend } from '../../core/session/session.ts';
import { writeSession } from '../write/copy.ts';
import type { SessionFile } from '../sessions/session-file.ts';
import { supportFor } from '../write/support.ts';
import { writerFor, tipIdOf, writeChange } from '../write/write.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { examine, limitsFor } from './examine.ts';

/** Writes the session anew beside the original, with every readable entry and none of the damage. */
export async function repairedCopy(workspace: Workspace, file: SessionFile): Promise<SessionFile> {
  const path = file.use((original) => {
    const hasIds = versionOf(original.header) > 1;
    if (hasIds && !original.header.isMissing) assertWritable(original);
    const writer = writerFor(file.path, original);
    // What broken lines still hold must be taken now, since the copy will not have them.
    const hasLost = hasIds && lostEntries(original, writer.now).entries.length > 0;
    const rejoined = hasLost ? extend(original, planChange(original, { kind: 'repair' }, writer).entries) : original;
    const { session, entries } = untangle(rejoined, writer);
    return writeSession(dirname(file.path), session, entries, writer, file.path);
  });

  const copy = await workspace.sessions.open(workspace.handles.grant(path));
  const findings = examine(copy, await limitsFor(workspace, copy));
  const change = repairFor(findings);
  if (remedyFor(findings) === 'append' && (await supportFor(workspace, copy, change)).verdict !== 'no') {
    const seen = { epoch: copy.epoch, tip: copy.use(tipIdOf) };
    await writeChange(workspace, copy, { ...seen, change, request: randomUUID() });
  }
  return copy;
}
