import { questionsOf } from '../agent/awaiting.ts';
import { plural, t } from '../app/i18n.svelte.ts';
import { navigation } from '../app/navigation.svelte.ts';
import type { OpenSession } from '../app/open-session.svelte.ts';
import type { GlyphName } from '../ui/glyphs.ts';

/** A node of the graph that is not in the file. */
export interface Guest {
  anchor: number;
  glyph: GlyphName;
  title: string;
  text: string;
  state: string;
  open: () => void;
}

function draftsOf(session: OpenSession): Guest[] {
  return session.drafts.map(({ anchor: anchorId, ranges, deletions, base }) => {
    const anchor = session.find(anchorId);
    const parts = [
      (ranges.length > 0 || deletions.length === 0) && plural(ranges.length, '{count} range', '{count} ranges'),
      deletions.length > 0 && plural(deletions.length, '{count} deletion', '{count} deletions'),
    ];
    const open = (): void => {
      session.select(anchor);
      navigation.tab = 'compress';
    };
    return {
      anchor,
      glyph: 'draft',
      title: t('Draft'),
      text: parts.filter(Boolean).join(', '),
      state: base ? t('in the app') : t('unsent'),
      open,
    };
  });
}

export function guestsOf(session: OpenSession): Guest[] {
  return [...draftsOf(session), ...questionsOf(session)].filter(({ anchor }) => anchor >= 0);
}
