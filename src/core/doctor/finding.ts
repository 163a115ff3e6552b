import type { Change } from '../change/change.ts';
import type { Phrase } from '../phrase.ts';

export type FindingKind =
  | 'not-a-session'
  | 'newer-version'
  | 'byte-order-mark'
  | 'before-header'
  | 'second-header'
  | 'broken-line'
  | 'unfinished-line'
  | 'not-an-entry'
  | 'orphan'
  | 'cycle'
  | 'repeated-id'
  | 'extra-root'
  | 'orphan-result'
  | 'oversized-image'
  | 'over-limit'
  | 'unfinished-change'
  | 'left-behind'
  | 'overtaken';

/** One thing that is wrong with a session file. */
export interface Finding {
  line: number;
  kind: FindingKind;
  /** What it is, and what it means for resuming. */
  message: Phrase;
  /** Whether Pi will fail on it, or resume with other history than the user expects. */
  harmful: boolean;
  entryId?: string;
  /** How a repair mends it. */
  remedy?: 'append' | 'copy';
  /** For a change that went wrong, the change that sees it through and the one that gives it up. */
  settle?: { through: Change; giveUp: Change };
}

/** A copy mends all that an append does, and more. */
export function remedyFor(findings: Finding[]): Finding['remedy'] {
  return (['copy', 'append'] as const).find((way) => findings.some(({ remedy }) => remedy === way));
}
