import type { Handlers } from '../../core/contract/define.ts';
import type { exportCalls } from '../../core/contract/export.ts';
import { fileNameFor } from '../../core/export/file-name.ts';
import type { ExportJob, Exported, Preview, ShareJob } from '../export/export.ts';
import { runInWorker } from '../system/workers.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { Desktop } from './host.ts';

export function exportHandlers({ sessions, dataDir }: Workspace, desktop?: Desktop): Handlers<typeof exportCalls> {
  const preview = (job: ShareJob): Promise<Preview> => runInWorker('export-worker', job);
  return {
    previewMaskings: async ({ view, leafId, sharing }) => {
      const { path } = await sessions.reopen(view);
      return (await preview({ path, dataDir, leafId, sharing })).maskings;
    },

    exportBranch: async ({ view, leafId, format, sharing }) => {
      const shared = { path: (await sessions.reopen(view)).path, dataDir, leafId, sharing };
      const name = fileNameFor((await preview(shared)).title, format);
      const target = await desktop?.pickSavePath(name);
      if (desktop && !target) return undefined;
      const job: ExportJob = { ...shared, format, target };
      return { name: target ?? name, ...(await runInWorker<Exported>('export-worker', job)) };
    },
  };
}
