import { answerOnce } from '../system/workers.ts';
import { exportBranch, previewExport, type ExportJob, type ShareJob } from './export.ts';

answerOnce((job: ShareJob | ExportJob) => ('format' in job ? exportBranch(job) : previewExport(job)));
