import type { Summary } from './row.ts';

/** The gravest comes first. */
export const ATTENTIONS = ['damaged', 'failing', 'full', 'interrupted'] as const;
export type Attention = (typeof ATTENTIONS)[number];

/** The size of each model's window, by `provider/model`. */
export type ModelWindows = Record<string, number | undefined>;

/** It leaves a few turns before Pi compacts by itself, at 92% of a window of 200,000 tokens. */
export const FULL_SHARE = 0.85;
/** A session counts as active for this long after its last prompt or reply. */
const ACTIVE_MS = 10 * 60_000;

export function isActive({ modified }: Pick<Summary, 'modified'>, now: number): boolean {
  return Math.abs(now - modified) < ACTIVE_MS;
}

export function windowOf({ provider, model }: Pick<Summary, 'provider' | 'model'>, windows: ModelWindows): number {
  return windows[`${provider}/${model}`] ?? 0;
}

/** A session that is running waits for a tool most of the time, and that is no interruption. */
export function attentionOf(
  session: Pick<Summary, 'provider' | 'model' | 'context' | 'ending' | 'isDamaged'>,
  windows: ModelWindows,
  isRunning: boolean,
): Attention[] {
  const window = windowOf(session, windows);
  const holds: Record<Attention, boolean> = {
    damaged: session.isDamaged,
    failing: session.ending === 'error',
    full: window > 0 && session.context >= window * FULL_SHARE,
    interrupted: session.ending === 'interrupted' && !isRunning,
  };
  return ATTENTIONS.filter((attention) => holds[attention]);
}
