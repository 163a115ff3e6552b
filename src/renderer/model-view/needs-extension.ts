import type { ViewRow } from '../../core/context/model-view.ts';
import { plural } from '../state/i18n.svelte.ts';

/** A warning, if stock Pi would send more than these rows. */
export function extensionWarning(rows: ViewRow[]): string | undefined {
  const { length } = rows.filter((row) => row.type === 'block' && row.needsExtension);
  if (length === 0) return undefined;
  return plural(
    length,
    'These figures count {count} block from pi-midcompact. Without an extension, Pi sends its originals instead.',
    'These figures count {count} blocks from pi-midcompact. Without an extension, Pi sends their originals instead.',
  );
}
