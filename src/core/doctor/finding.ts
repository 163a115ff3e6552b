import type { Change, ChangeOf } from '../change/change.ts';
import type { Phrase } from '../phrase.ts';
import type { FaultKind } from '../repair/mending.ts';
import type { Skeleton } from '../session/skeleton.ts';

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
  | 'no-header'
  | 'no-usage'
  | FaultKind
  | 'misplaced-call'
  | 'refused'
  | 'failing'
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
  /** How a repair mends it. An agent that ignores edits can only `continue` in a new session. */
  remedy?: 'append' | 'copy' | 'continue';
  /** The append that does so, if it needs more than its kind. */
  repair?: ChangeOf<'repair'>;
  /** For a refusal that no rule explains: leave out the message that it names, or resume from the last good reply. */
  ways?: { leaveOut?: Change; goBack?: Change };
  /** For a change that went wrong, the change that sees it through and the one that gives it up. */
  settle?: { through: Change; giveUp: Change };
}

export function about(
  skeleton: Skeleton,
  entry: number,
  kind: FindingKind,
  message: Phrase,
  rest?: Partial<Finding>,
): Finding {
  return { line: skeleton.line[entry], entryId: skeleton.ids.of(entry), kind, message, harmful: true, ...rest };
}

export function repairFor(findings: Finding[]): ChangeOf<'repair'> {
  return findings.find(({ repair }) => repair)?.repair ?? { kind: 'repair' };
}

/** A copy mends all that an append does, and more. */
export function remedyFor(findings: Finding[]): Finding['remedy'] {
  return (['copy', 'append', 'continue'] as const).find((way) => findings.some(({ remedy }) => remedy === way));
}
