import * as v from 'valibot';
import { Commit, Mode, Range, Targets, Title } from '../change/change.ts';
import type { HistoryRow } from '../change/history.ts';
import type { SizeChange } from '../change/outcome.ts';
import { SOURCES, type Part } from '../deletion/parts.ts';
import type { TerminalDraft } from '../draft/terminal.ts';
import { LIMITS } from '../limits.ts';
import type { Phrase } from '../phrase.ts';
import type { DeletionTarget } from '../session/entry.ts';
import type { Fact } from '../suggest/facts.ts';
import { KeepRules, type KeepRule } from '../suggest/keep-rules.ts';
import type { Suggestion } from '../suggest/suggester.ts';
import { Trim, Trims } from '../trim/trim.ts';
import { Count, EntryId } from '../schemas.ts';
import { call, Position, View } from './define.ts';

export interface Timeline {
  /** `AtomRow[]` as JSON, which crosses to the window far faster than the objects would. */
  atoms: string;
  /** The size of a request at the anchor. */
  tokens: number;
  /** Provider tokens for each token of characters ÷ 4. */
  ratio: number;
  /** Whether the figures rest on recorded usage. */
  recorded: boolean;
  contextWindow?: number;
  /** In an Atomic session, the tokens of the history that an inert compaction brought back. */
  revivedTokens: number;
}

export interface CheckedDeletions {
  /** Those asked for, and those that go with them. */
  parts: Part[];
}

const at = { view: View, anchor: Position };
const Ranges = v.pipe(v.array(Range), v.maxLength(LIMITS.ranges));

const Choices = v.partial(
  v.object({
    kept: v.pipe(v.array(EntryId), v.maxLength(LIMITS.deletions)),
    keptLines: Trims,
    trims: Trims,
    deletions: Targets,
    ranges: Ranges,
  }),
);

export const compressCalls = {
  timeline: call(at).returns<Timeline>(),
  /** The size of a request before and after a plan, with the work that has followed its anchor. */
  planSizes: call({ view: View, plan: Commit }).returns<SizeChange>(),
  history: call({ view: View, leaf: Position }).returns<HistoryRow[]>(),
  terminalDraft: call({ view: View, leaf: Position }).returns<TerminalDraft | undefined>(),
  /** What only `ranges[index]` holds, whatever its own summary says. */
  lostFacts: call({ ...at, ranges: Ranges, index: Count }).returns<Fact[]>(),
  summarise: call({ ...at, ranges: Ranges, index: Count }).returns<{ topic: string; summary: string }>(),
  /** `size` is in tokens at the anchor, or a share of its messages. Another size or other choices cost little. */
  suggest: call({
    ...at,
    mode: Mode,
    size: v.union([v.object({ tokens: Count }), v.object({ share: v.pipe(v.number(), v.minValue(0)) })]),
    next: v.optional(Title),
    verbatim: v.optional(v.boolean()),
    choices: v.optional(Choices),
  }).returns<Suggestion & { notes: Phrase[] }>(),
  /** The text that a trim counts its lines in. */
  trimmedText: call({ ...at, trim: Trim }).returns<string>(),
  keepRules: call({}).returns<KeepRule[]>(),
  saveKeepRules: call({ rules: KeepRules }).returns<void>(),
  /** Deletes the history that an inert compaction brought back. */
  revivedDeletions: call({ ...at, mode: Mode }).returns<{ target: DeletionTarget; reason: Phrase }[]>(),
  checkDeletions: call({ ...at, mode: Mode, ranges: Ranges, deletions: Targets }).returns<CheckedDeletions>(),
  /** The parts of the context that match every filter given, oldest first. `deleted` are the entries already marked. */
  parts: call({
    ...at,
    mode: Mode,
    deleted: v.array(EntryId),
    entries: v.optional(v.array(Count)),
    /** Gives each matching message as one part. */
    whole: v.optional(v.boolean()),
    pattern: v.optional(v.pipe(v.string(), v.maxLength(LIMITS.titleChars))),
    regex: v.optional(v.boolean()),
    tool: v.optional(v.string()),
    source: v.optional(v.picklist(SOURCES)),
  }).returns<Part[]>(),
};
