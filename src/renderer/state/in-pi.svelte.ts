import type { InPi } from '../../core/contract/companion.ts';
import { backend, on } from './backend.ts';

let sessions: InPi[] = $state.raw([]);

on('inPiChanged', (now) => (sessions = now));
on('reconnected', () => void followPi());

export async function followPi(): Promise<void> {
  sessions = await backend.sessionsInPi({});
}

/** How a session stands in a Pi that runs the companion extension, if one has it open. */
export function inPi(handle: string): InPi | undefined {
  return sessions.find(({ session }) => session === handle);
}
