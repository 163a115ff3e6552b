import { t } from '../state/i18n.svelte.ts';

/** How each reason looks for which the model does not get an entry as it is stored. */
export const FATES = {
  compacted: { glyph: 'compaction', tone: 'info', title: () => t('Compacted away: the model gets a summary') },
  deleted: { glyph: 'deletion', tone: 'danger', title: () => t('Deleted from the context') },
  trimmed: { glyph: 'trim', tone: 'draft', title: () => t('Trimmed: the model gets a part of this') },
  edited: { glyph: 'deletion', tone: 'danger', title: () => t('Edited in the context') },
} as const;
