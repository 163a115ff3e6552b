import { historyOf } from '../../core/change/history.ts';
import { locateRanges } from '../../core/change/ranges.ts';
import { blockInfos } from '../../core/context/blocks.ts';
import type { compressCalls, Suggested } from '../../core/contract/compress.ts';
import type { Handlers, View } from '../../core/contract/define.ts';
import { sparing } from '../../core/deletion/fit.ts';
import { obstaclesTo, partsOf, type Piece } from '../../core/deletion/parts.ts';
import { Picker } from '../../core/deletion/picker.ts';
import { revivedDeletions, revivedEntries } from '../../core/deletion/revived.ts';
import { fitPlan } from '../../core/draft/fit.ts';
import { withLaterWork } from '../../core/change/later-work.ts';
import { outlookOf, outlookOfSuggestion } from '../../core/draft/outlook.ts';
import { terminalDraftAt } from '../../core/draft/terminal.ts';
import { atomRow } from '../../core/draft/timeline.ts';
import { requireEntry } from '../../core/session/session.ts';
import { digestOf } from '../../core/suggest/digest.ts';
import type { SuggesterOptions } from '../../core/suggest/groundwork.ts';
import { guardsOf } from '../../core/suggest/guards.ts';
import { materialOf } from '../../core/suggest/material.ts';
import { stayingAs } from '../../core/suggest/reasons.ts';
import { notesOn, Suggester } from '../../core/suggest/suggester.ts';
import { contextWindowOf } from '../agents/models.ts';
import { modelWindows } from '../agents/windows.ts';
import { thresholdOf } from '../agents/threshold.ts';
import { writePrivately } from '../companion/channel.ts';
import { factsOnlyIn, lostFactsIn } from '../compress/lost-facts.ts';
import { firstMatches } from '../compress/match.ts';
import { contentsOf, partOf, wholePiece } from '../compress/parts.ts';
import { Snapshots, type Snapshot } from '../compress/snapshots.ts';
import { keepRulesFile, readKeepRules } from '../system/keep-rules.ts';
import type { Workspace } from '../workspace/workspace.ts';

function suggesterOf(snapshot: Snapshot, options: SuggesterOptions): Suggester {
  const key = JSON.stringify([options, snapshot.context.session.skeleton.count]);
  if (snapshot.suggesting?.key !== key)
    snapshot.suggesting = { key, suggester: new Suggester(snapshot.context, options) };
  return snapshot.suggesting.suggester;
}

export function compressHandlers({ sessions, store }: Workspace): Handlers<typeof compressCalls> {
  const snapshots = new Snapshots(sessions);
  const anchorOf = async (view: View, id: string): Promise<{ view: View; anchor: number }> => ({
    view,
    anchor: await sessions.read(view, (session) => requireEntry(session, id)),
  });
  return {
    timeline: async (at) => {
      const windows = await modelWindows(store);
      return snapshots.use(at, ({ context, analysis }) => {
        const revived = revivedEntries(context);
        const { size, recorded } = analysis.estimator;
        const contextWindow = contextWindowOf(context, windows);
        return {
          atoms: JSON.stringify(analysis.atoms.map((atom) => atomRow(atom, analysis))),
          tokens: size,
          recorded,
          contextWindow,
          threshold: contextWindow && thresholdOf(context, contextWindow),
          revivedTokens: analysis.tokensIn(context.items.filter(({ entry }) => revived.has(entry))),
        };
      });
    },
    planSizes: async ({ view, plan }) =>
      snapshots.use(await anchorOf(view, plan.anchor), ({ context }) => outlookOf(context, plan)),
    fitPlan: async ({ view, plan }) =>
      snapshots.use(await anchorOf(view, plan.anchor), ({ context }) => fitPlan(withLaterWork(context), plan).plan),
    blocks: (at) => snapshots.atLeaf(at, blockInfos),
    history: (at) => snapshots.atLeaf(at, historyOf),
    terminalDraft: ({ view, leaf }) => sessions.read(view, (session) => terminalDraftAt(session, leaf)),
    lostFacts: ({ ranges, index, ...at }) => snapshots.use(at, (snapshot) => lostFactsIn(snapshot, ranges, index)),
    summarise: ({ ranges, index, ...at }) =>
      snapshots.use(at, (snapshot) => {
        const [{ first, last }] = locateRanges(snapshot.analysis, [ranges[index]]);
        return digestOf(snapshot.analysis.atoms.slice(first, last + 1), factsOnlyIn(snapshot, ranges, index));
      }),
    suggest: ({ size, mode, next, verbatim, choices, ...at }) =>
      snapshots.use(at, (snapshot) => {
        const suggester = suggesterOf(snapshot, { mode, next, verbatim, keep: readKeepRules() });
        const tokens = 'share' in size ? suggester.sizeAt(size.share) : size.tokens;
        const plan = suggester.plan(tokens, choices);
        const { trims, deletions, ranges } = plan;
        return JSON.stringify({
          size: tokens,
          changes: { trims, deletions, ranges },
          outlook: outlookOfSuggestion(snapshot.context, plan, choices),
          notes: notesOn(plan, tokens, snapshot.analysis.size),
        } satisfies Suggested);
      }),
    guarded: (at) =>
      snapshots.use(at, ({ analysis }) => {
        const { calls } = guardsOf(materialOf(analysis.atoms), readKeepRules());
        return [...calls].map(([{ result }, guard]) => ({ atom: result.atom, what: stayingAs(result, guard) }));
      }),
    keepRules: readKeepRules,
    saveKeepRules: ({ rules }) => writePrivately(keepRulesFile(), { version: 1, rules }),
    revivedDeletions: ({ mode, ...at }) => snapshots.use(at, ({ context }) => revivedDeletions(context, mode)),

    spare: ({ mode, deletions, spared, ...at }) =>
      snapshots.use(at, ({ context }) => sparing(context, deletions, mode, spared)),
    contents: ({ mode, entries, ...at }) =>
      snapshots.use(at, ({ context }) => contentsOf(context, new Picker(context, mode), new Set(entries))),

    parts: async ({ mode, deleted, entries, whole, pattern, regex = false, tool, source, ...at }) => {
      const wanted = entries && new Set(entries);
      const piecesIn = (picker: Picker): Piece[] =>
        picker.rows
          .filter(({ item }) => wanted?.has(item.entry) ?? true)
          .flatMap((row) => (whole ? wholePiece(row, picker) : partsOf(row)))
          .filter((piece) => (!tool || piece.tool === tool) && (!source || piece.source === source));
      const { picker, pieces } = await snapshots.use(at, ({ context }) => {
        const picker = new Picker(context, mode);
        return { picker, pieces: piecesIn(picker) };
      });
      const texts = pieces.map(({ text }) => text);
      const offsets = pattern ? await firstMatches(texts, pattern, regex) : texts.map(() => 0);
      const matching = pieces.filter((_, index) => offsets[index] >= 0);
      const starts = offsets.filter((offset) => offset >= 0);
      return snapshots.use(at, () => {
        const obstacles = obstaclesTo(picker, matching, new Set(deleted));
        return matching.map((piece, index) => ({
          ...partOf(piece, picker, starts[index]),
          obstacle: obstacles[index],
        }));
      });
    },
  };
}
