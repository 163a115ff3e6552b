import type { Handlers } from '../../core/contract/define.ts';
import type { exportCalls } from '../../core/contract/export.ts';
import { fileNameFor } from '../../core/export/file-name.ts';
import type { ExportJob, Exported, Preview, ShareJob } from '../export/export.ts';
import type { SessionFile } from '../sessions/session-file.ts';
import { runInWorker } from '../system/workers.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { Desktop } from './host.ts';

export function exportHandlers({ sessions, dataDir }: Workspace, desktop?: Desktop): Handlers<typeof exportCalls> {
  /** An export needs the masked title of the preview that its dialog has just shown. */
  let latest: { key: string; preview: Preview } | undefined;
  async function preview(file: SessionFile, asked: Pick<ShareJob, 'leafId' | 'sharing'>): Promise<Preview> {
    const job: ShareJob = { path: file.path, dataDir, ...asked };
    const key = JSON.stringify([file.epoch, file.cursor.offset, job]);
    if (latest?.key !== key) latest = { key, preview: await runInWorker<Preview>('export-worker', job) };
    return latest.preview;
  }

  return {
    previewMaskings: async ({ view, leafId, sharing }) => {
      return (await preview(await sessions.reopen(view), { leafId, sharing })).maskings;
    },

    exportBranch: async ({ view, leafId, format, sharing }) => {
      const file = await sessions.reopen(view);
      const name = fileNameFor((await preview(file, { leafId, sharing })).title, format);
      const target = await desktop?.pickSavePath(name);
      if (desktop && !target) return undefined;
      const job: ExportJob = { path: file.path, dataDir, leafId, sharing, format, target };
      return { name: target ?? name, ...(await runInWorker<Exported>('export-worker', job)) };
    },
  };
}
