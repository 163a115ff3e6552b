import type { Handlers } from '../../core/contract/define.ts';
import type { doctorCalls } from '../../core/contract/doctor.ts';
import type { Finding } from '../../core/doctor/finding.ts';
import { handleOf } from '../sessions/handles.ts';
import type { DoctorJob } from '../doctor/doctor-worker.ts';
import { WORTH_CACHING_BYTES } from '../sessions/skeleton-cache.ts';
import { runInWorker } from '../system/workers.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { examine, limitsFor } from '../doctor/examine.ts';
import { repairedCopy } from '../doctor/repaired-copy.ts';

export function doctorHandlers(workspace: Workspace): Handlers<typeof doctorCalls> {
  const { sessions, dataDir } = workspace;
  return {
    diagnose: async ({ session }) => {
      const file = await sessions.open(session);
      const limits = await limitsFor(workspace, file);
      // It reads the whole context, which must not hold up what the user is looking at.
      if (file.cursor.offset <= WORTH_CACHING_BYTES) return examine(file, limits);
      return runInWorker<Finding[]>('doctor-worker', { path: file.path, dataDir, limits } satisfies DoctorJob);
    },
    repairedCopy: async ({ view }) => handleOf((await repairedCopy(workspace, await sessions.reopen(view))).path),
  };
}
