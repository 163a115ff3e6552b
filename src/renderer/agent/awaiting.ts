import { t } from '../app/i18n.svelte.ts';
import type { OpenSession } from '../app/open-session.svelte.ts';
import type { Guest } from '../tree/guests.ts';
import { DraftTalk } from './talks.svelte.ts';

/** A node under the anchor for each run that waits for an answer. */
export function questionsOf(session: OpenSession): Guest[] {
  return session.drafts.flatMap((draft): Guest | [] => {
    const talk = DraftTalk.of(session, draft.id);
    const { standing } = talk.state;
    if (standing.status !== 'asking') return [];
    const words = { title: t('Agent'), text: standing.question.text, state: t('awaiting input') };
    return { anchor: session.find(draft.anchor), glyph: 'question', ...words, open: () => void talk.reveal() };
  });
}
