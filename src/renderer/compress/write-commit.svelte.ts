import type { ChangeOf } from '../../core/change/change.ts';
import { Refusal } from '../../core/phrase.ts';
import { backend } from '../state/backend.ts';
import { t } from '../state/i18n.svelte.ts';
import type { OpenSession } from '../state/open-session.svelte.ts';
import { toasts } from '../state/toasts.svelte.ts';

/**
 * Writes a commit, which may wait for a busy Pi. It is withdrawn as soon as `isOutdated`, so that words which the user
 * has corrected meanwhile are never sent. `pi-behind` means written, but not yet seen by the running Pi.
 */
export async function writeCommit(
  session: OpenSession,
  change: ChangeOf<'commit'>,
  tip: string | null,
  isOutdated: () => boolean,
): Promise<'written' | 'pi-behind' | 'withdrawn'> {
  let isWithdrawn = false;
  const stopWatching = $effect.root(() => {
    $effect(() => {
      if (isWithdrawn || !isOutdated()) return;
      isWithdrawn = true;
      void backend.stopWaiting({ session: session.handle, only: 'commit' });
    });
  });
  try {
    await session.write(change, tip);
    return 'written';
  } catch (error) {
    const code = error instanceof Refusal && error.code;
    if (code === 'pi-behind') return code;
    if (code === 'replaced') return 'withdrawn';
    if (code !== 'stopped' || !isWithdrawn) throw error;
    toasts.show({
      text: t('The draft has changed, so its commit no longer waits for Pi. Commit it again.'),
      remark: true,
    });
    return 'withdrawn';
  } finally {
    stopWatching();
  }
}
