import type { CacheCost } from '../../core/change/review.ts';
import type { Part } from '../../core/deletion/parts.ts';
import type { ListedChange } from '../../core/draft/listed-changes.ts';
import type { AtomRow } from '../../core/draft/timeline.ts';
import { Kind, type Skeleton } from '../../core/session/skeleton.ts';
import { plural, t } from '../state/i18n.svelte.ts';
import type { GlyphName } from '../ui/glyphs.ts';

export const GLYPH_OF: Record<ListedChange['way'], GlyphName> = {
  summary: 'draft',
  trimmed: 'trim',
  deleted: 'deletion',
};

export function nameOfWay(way: ListedChange['way']): string {
  return { summary: t('summary'), trimmed: t('trimmed'), deleted: t('deleted') }[way];
}

export function nameOfPart({ image, source, tool = '', thinking }: Part & { thinking?: boolean }): string {
  if (image) return t('Image');
  if (thinking) return t('Thinking');
  if (source === 'tool_call') return t('{tool} call', { tool });
  if (source === 'tool_result') return t('{tool} result', { tool });
  if (source === 'user') return t('Prompt');
  return source === 'assistant' ? t('Reply') : t('Message');
}

/** What stands before an atom's words: its block, or its tools. */
export function leadOf({ blockId, kind, tools, calls }: AtomRow): string {
  if (blockId) return blockId;
  if (kind === 'bash') return '';
  return tools.join(', ') + (calls > tools.length ? ` ×${calls}` : '');
}

export function wordsOf({ preview, entries, unsent }: AtomRow, skeleton: Skeleton): string {
  if (preview) return preview;
  if (skeleton.kind[entries[0]] === Kind.system) return t('System prompt');
  return unsent ? t('Stopped before any output') : t('No text');
}

export function paybackOf({ paybackTurns }: CacheCost): string {
  return paybackTurns
    ? plural(paybackTurns, 'It pays back after {count} turn.', 'It pays back after {count} turns.')
    : t('The context is no smaller, so it never pays back.');
}
