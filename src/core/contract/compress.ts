import * as v from 'valibot';
import { Commit, EntryIds, Mode, Ranges, Targets, Title, type ChangeOf } from '../change/change.ts';
import type { HistoryRow } from '../change/history.ts';
import type { BlockInfo } from '../context/blocks.ts';
import { SOURCES, type Part } from '../deletion/parts.ts';
import type { EntryText } from '../draft/edit-lines.ts';
import type { Outlook } from '../draft/outlook.ts';
import type { TerminalDraft } from '../draft/terminal.ts';
import { LIMITS } from '../limits.ts';
import type { Phrase } from '../phrase.ts';
import type { DeletionTarget } from '../session/entry.ts';
import type { Fact } from '../suggest/facts.ts';
import { KeepRules, type KeepRule } from '../suggest/keep-rules.ts';
import type { Changes } from '../suggest/plan-writer.ts';
import { Trims } from '../trim/trim.ts';
import { Count, EntryId } from '../schemas.ts';
import { call, Position, View } from './define.ts';

export interface Timeline {
  /** `AtomRow[]` as JSON, which crosses to the window far faster than the objects would. */
  atoms: string;
  /** The size of a request at the anchor. */
  tokens: number;
  /** Whether the figures rest on recorded usage. */
  recorded: boolean;
  contextWindow?: number;
  /** The size above which the agent compacts by itself. */
  threshold?: number;
  /** In an Atomic session, the tokens of the history that an inert compaction brought back. */
  revivedTokens: number;
}

export interface Suggested {
  /** The size that was asked for, in tokens at the anchor. */
  size: number;
  changes: Changes;
  /** Of the suggestion and the choices together, without the work that has followed the anchor. */
  outlook: Outlook;
  notes: Phrase[];
}

export interface LostFact extends Fact {
  /** The line that holds it, or a part of a long one. Facts that stand together have the same. */
  line: string;
}

/** A block of a message, with all that the model reads in it. */
export interface Content extends Part {
  thinking: boolean;
  texts: EntryText[];
  takesTrims: boolean;
}

const at = { view: View, anchor: Position };

const Choices = v.partial(
  v.object({ kept: EntryIds, keptLines: Trims, trims: Trims, deletions: Targets, ranges: Ranges }),
);

export const compressCalls = {
  timeline: call(at).returns<Timeline>(),
  /** The part of a plan that can be committed now. */
  fitPlan: call({ view: View, plan: Commit }).returns<ChangeOf<'commit'>>(),
  /** The sizes before and after that part, with the work that has followed its anchor. */
  planSizes: call({ view: View, plan: Commit }).returns<Outlook>(),
  blocks: call({ view: View, leaf: Position }).returns<BlockInfo[]>(),
  history: call({ view: View, leaf: Position }).returns<HistoryRow[]>(),
  terminalDraft: call({ view: View, leaf: Position }).returns<TerminalDraft | undefined>(),
  /** What only `ranges[index]` holds, whatever its own summary says. */
  lostFacts: call({ ...at, ranges: Ranges, index: Count }).returns<LostFact[]>(),
  summarise: call({ ...at, ranges: Ranges, index: Count }).returns<{ topic: string; summary: string }>(),
  /** `size` is in tokens at the anchor, or a share of its messages. Another size or other choices cost little. Gives `Suggested` as JSON. */
  suggest: call({
    ...at,
    mode: Mode,
    size: v.union([v.object({ tokens: Count }), v.object({ share: v.pipe(v.number(), v.minValue(0)) })]),
    next: v.optional(Title),
    verbatim: v.optional(v.boolean()),
    choices: v.optional(Choices),
  }).returns<string>(),
  /** The atoms that hold something which no suggestion takes. */
  guarded: call(at).returns<{ atom: number; what: Phrase }[]>(),
  keepRules: call({}).returns<KeepRule[]>(),
  saveKeepRules: call({ rules: KeepRules }).returns<void>(),
  /** Deletes the history that an inert compaction brought back. */
  revivedDeletions: call({ ...at, mode: Mode }).returns<{ target: DeletionTarget; reason: Phrase }[]>(),
  /** `deletions`, less whatever would take one of `spared` along, and the entries that then stay. */
  spare: call({ ...at, mode: Mode, deletions: Targets, spared: Targets }).returns<{
    targets: DeletionTarget[];
    entryIds: string[];
  }>(),
  contents: call({ ...at, mode: Mode, entries: v.array(Count) }).returns<Content[]>(),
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
