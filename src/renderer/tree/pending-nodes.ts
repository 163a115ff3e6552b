import { DraftTalk } from '../planner/talks.svelte.ts';
import { plural, t } from '../state/i18n.svelte.ts';
import { navigation } from '../state/navigation.svelte.ts';
import type { OpenSession } from '../state/open-session.svelte.ts';
import type { GlyphName } from '../ui/glyphs.ts';

/** A node of the graph that is not in the file. */
export interface PendingNode {
  anchor: number;
  glyph: GlyphName;
  title: string;
  text: string;
  state: string;
  open: () => void;
}

function draftsOf(session: OpenSession): PendingNode[] {
  return session.drafts.map(({ anchor: anchorId, ranges, deletions, trims, base }) => {
    const anchor = session.find(anchorId);
    const parts = [
      (ranges.length > 0 || deletions.length + trims.length === 0) &&
        plural(ranges.length, '{count} range', '{count} ranges'),
      trims.length > 0 && plural(trims.length, '{count} trim', '{count} trims'),
      deletions.length > 0 && plural(deletions.length, '{count} deletion', '{count} deletions'),
    ];
    const open = (): void => {
      session.select(anchor);
      navigation.tab = 'compress';
    };
    const words = { title: t('Draft'), text: parts.filter(Boolean).join(', ') };
    return { anchor, glyph: 'draft', ...words, state: base ? t('in the app') : t('unsent'), open };
  });
}

/** A node under the anchor for each run that waits for an answer. */
function questionsOf(session: OpenSession): PendingNode[] {
  return session.drafts.flatMap((draft): PendingNode | [] => {
    const talk = DraftTalk.of(draft.id);
    const { standing } = talk.state;
    if (standing.status !== 'asking') return [];
    const words = { title: t('Agent'), text: standing.question.text, state: t('awaiting input') };
    return { anchor: session.find(draft.anchor), glyph: 'question', ...words, open: () => void talk.reveal() };
  });
}

export function pendingNodesOf(session: OpenSession): PendingNode[] {
  return [...draftsOf(session), ...questionsOf(session)].filter(({ anchor }) => anchor >= 0);
}
