import type { Command } from '../state/commands.svelte.ts';
import { t } from '../state/i18n.svelte.ts';

/** By the area that a command's id starts with. Any other is listed with `app`. */
const HEADINGS: Record<string, () => string> = {
  app: () => t('General'),
  carry: () => t('Carry over'),
  changes: () => t('Changes'),
  compress: () => t('Compress'),
  doctor: () => t('Session'),
  go: () => t('Go'),
  library: () => t('Library'),
  model: () => t('Model’s view'),
  planner: () => t('Agent'),
  search: () => t('Search'),
  session: () => t('Session'),
  transcript: () => t('Transcript'),
  tray: () => t('Carry over'),
  tree: () => t('Tree'),
  view: () => t('View'),
};

export function groupOf({ id, group }: Command): string {
  const [area] = id.split('.');
  return group ?? (HEADINGS[area] ?? HEADINGS.app)();
}
