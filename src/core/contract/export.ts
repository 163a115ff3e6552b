import * as v from 'valibot';
import type { Masking } from '../session/masker.ts';
import { EntryId } from '../schemas.ts';
import { call, View } from './define.ts';

const ExportFormat = v.picklist(['md', 'html', 'jsonl']);
export type ExportFormat = v.InferOutput<typeof ExportFormat>;

const Sharing = v.object({
  /** Gives the exact text, with nothing masked. */
  raw: v.optional(v.boolean()),
  words: v.optional(v.pipe(v.array(v.pipe(v.string(), v.maxLength(1000))), v.maxLength(1000))),
  shortensHome: v.optional(v.boolean()),
  conversationOnly: v.optional(v.boolean()),
});
export type Sharing = v.InferOutput<typeof Sharing>;

export const exportCalls = {
  previewMaskings: call({ view: View, leafId: EntryId, sharing: Sharing }).returns<Masking[]>(),
  /** On the desktop it asks where to save, and `name` is that path. A browser gets the text to download. */
  exportBranch: call({ view: View, leafId: EntryId, format: ExportFormat, sharing: Sharing }).returns<
    { name: string; text?: string } | undefined
  >(),
};
