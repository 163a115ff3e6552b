import { obeys } from '../../core/agents/agents.ts';
import type { Change } from '../../core/change/change.ts';
import { TokenEstimator } from '../../core/context/sizes.ts';
import { pathTo } from '../../core/session/tree.ts';
import { library } from '../library/library.svelte.ts';
import { t } from '../state/i18n.svelte.ts';
import type { OpenSession } from '../state/open-session.svelte.ts';
import { toasts } from '../state/toasts.svelte.ts';

/** The size of the context where the agent resumes, its tokens for four characters, and its window if that is known. */
export function roomIn({ skeleton, tip, agent, handle }: OpenSession): {
  size: number;
  ratio: number;
  window?: number;
} {
  const { size, ratio } = new TokenEstimator(skeleton, pathTo(skeleton, tip), agent);
  const row = library.byHandle.get(handle);
  return { size, ratio, window: row && library.windowOf(row) };
}

export async function graftOnto(session: OpenSession, title: string, text: string): Promise<void> {
  const before = session.skeleton.ids.of(session.tip);
  const [entryId] = (await session.write({ kind: 'graft', title, text })).entryIds;
  // An agent that obeys no edit has no history of changes. Resuming from before the graft is the same to it.
  const keepsHistory = obeys(session.agent, 'restores');
  const back: Change = keepsHistory ? { kind: 'undo', entryId } : { kind: 'resume', entryId: before, exact: true };
  const undo = async (): Promise<void> => {
    await session.write(back, keepsHistory ? undefined : entryId);
    toasts.show({ text: t('Undone.') });
  };
  toasts.show({
    text: t('Grafted. The model gets it with your next prompt.'),
    action: { title: t('Undo'), run: undo },
    session: session.handle,
  });
}
