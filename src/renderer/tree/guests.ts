import type { OpenSession } from '../app/open-session.svelte.ts';
import type { GlyphName } from '../ui/glyphs.ts';

/** A node of the graph that is not in the file. */
export interface Guest {
  anchor: number;
  glyph: GlyphName;
  title: string;
  state: string;
  open: () => void;
}

export function guestsOf(session: OpenSession): Guest[] {
  return session ? [] : [];
}
