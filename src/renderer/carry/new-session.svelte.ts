import type { ChangeOf } from '../../core/change/change.ts';
import { startAction } from '../actions/actions.svelte.ts';
import { navigation } from '../state/navigation.svelte.ts';
import { toasts } from '../state/toasts.svelte.ts';

/** What “Continue in a new session” was opened with, while its dialog is shown. */
export const continuing: { asked?: { secrets?: ChangeOf<'mask'>['secrets'] } } = $state({});

/** Shows a session that has just been written, and offers to open it in its agent. */
export async function enter(handle: string, text: string): Promise<void> {
  const session = await navigation.open(handle);
  if (session) toasts.show({ text, action: startAction(session), session: handle });
}
