import type { Range } from '../../core/change/change.ts';
import { itemsIn, locateRanges } from '../../core/change/ranges.ts';
import { historyOf } from '../../core/change/history.ts';
import { sizesOfPlan } from '../../core/change/plan.ts';
import { contextAt } from '../../core/context/context.ts';
import type { compressCalls } from '../../core/contract/compress.ts';
import type { Handlers } from '../../core/contract/define.ts';
import { obstaclesTo, partsOf, type Part, type Piece } from '../../core/deletion/parts.ts';
import { Picker } from '../../core/deletion/picker.ts';
import { storedIndexes, type Deletable } from '../../core/deletion/deletable.ts';
import { validateDeletion } from '../../core/deletion/validate.ts';
import { laterWorkOf } from '../../core/draft/later-work.ts';
import { terminalDraftAt } from '../../core/draft/terminal.ts';
import { atomRow } from '../../core/draft/timeline.ts';
import { sumOf } from '../../core/figures.ts';
import { oneLine, previewOf } from '../../core/session/message.ts';
import { FactIndex, factsInText, type Fact } from '../../core/suggest/facts.ts';
import { digestOf } from '../../core/suggest/digest.ts';
import type { SuggesterOptions } from '../../core/suggest/groundwork.ts';
import { notesOn, Suggester } from '../../core/suggest/suggester.ts';
import { revivedDeletions, revivedEntries } from '../../core/deletion/revived.ts';
import { keyOf, textsOf } from '../../core/trim/texts.ts';
import { writePrivately } from '../companion/channel.ts';
import { keepRulesFile, readKeepRules } from '../system/keep-rules.ts';
import { installedAgent } from '../agents/installed.ts';
import { contextWindowOf } from '../agents/models.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { firstMatches } from '../compress/match.ts';
import { Snapshots, type Snapshot } from '../compress/snapshots.ts';

/** A person reads no more of a list than this. */
const MOST_FACTS = 500;
const EXCERPT_LEAD = 30;

function factIndexOf(snapshot: Snapshot): FactIndex {
  const { analysis, context } = snapshot;
  const { count } = context.session.skeleton;
  if (snapshot.facts?.count !== count)
    snapshot.facts = { index: new FactIndex(analysis.atoms, laterWorkOf(context)), count };
  return snapshot.facts.index;
}

function factsOnlyIn(snapshot: Snapshot, ranges: Range[], index: number): Fact[] {
  const spans = locateRanges(snapshot.analysis, ranges);
  const { first, last } = spans[index];
  const summarised = new Uint8Array(snapshot.analysis.atoms.length);
  for (const span of spans) summarised.fill(1, span.first, span.last + 1);
  const earlier = spans
    .filter((span) => span.last < first)
    .map((span) => span.summary)
    .join('\n');
  const stated = factsInText(earlier);
  return factIndexOf(snapshot)
    .onlyIn(first, last, (atom) => !summarised[atom])
    .filter(
      ({ kind, text }) => !(kind === 'path' || kind === 'identifier' ? stated.has(text) : earlier.includes(text)),
    );
}

function suggesterOf(snapshot: Snapshot, options: SuggesterOptions): Suggester {
  const key = JSON.stringify([options, snapshot.context.session.skeleton.count]);
  if (snapshot.suggesting?.key !== key)
    snapshot.suggesting = { key, suggester: new Suggester(snapshot.context, options) };
  return snapshot.suggesting.suggester;
}

function wholePiece(row: Deletable, picker: Picker): Piece & { tokens: number } {
  const [first, ...others] = partsOf(row);
  const telling = [first, ...others].find(({ tool }) => tool) ?? first;
  return { ...telling, position: undefined, text: previewOf(row.item.message), tokens: picker.sizeOf(row) };
}

/** A block's share of its message's tokens. */
function shareOf(chars: number, row: Deletable, picker: Picker): number {
  return Math.round((picker.sizeOf(row) * chars) / (sumOf(partsOf(row), (piece) => piece.chars) || 1));
}

function partOf(piece: Piece & { tokens?: number }, picker: Picker, from = 0): Part {
  const { row, source, tool, image, text, chars, tokens = shareOf(chars, row, picker) } = piece;
  const start = Math.max(
    from - EXCERPT_LEAD,
    source === 'tool_call' && tool && text.startsWith(tool) ? tool.length : 0,
  );
  const excerpt = (from > EXCERPT_LEAD ? '…' : '') + oneLine(text.slice(start)).toWellFormed();
  return { target: picker.targetOf(piece), entry: row.item.entry, source, tool, image, excerpt, tokens };
}

export function compressHandlers({ sessions, store }: Workspace): Handlers<typeof compressCalls> {
  const snapshots = new Snapshots(sessions);
  return {
    timeline: async (at) => {
      const pi = await installedAgent(store, 'pi');
      return snapshots.use(at, ({ context, analysis }) => {
        const revived = revivedEntries(context);
        const { size, ratio, recorded } = analysis.estimator;
        return {
          atoms: JSON.stringify(analysis.atoms.map((atom) => atomRow(atom, analysis))),
          tokens: size,
          ratio,
          recorded,
          contextWindow: contextWindowOf(context, pi),
          revivedTokens: analysis.tokensIn(context.items.filter(({ entry }) => revived.has(entry))),
        };
      });
    },
    planSizes: ({ view, plan }) => sessions.read(view, (session) => sizesOfPlan(session, plan)),
    history: ({ view, leaf }) => sessions.read(view, (session) => historyOf(contextAt(session, leaf))),
    terminalDraft: ({ view, leaf }) => sessions.read(view, (session) => terminalDraftAt(session, leaf)),
    lostFacts: ({ ranges, index, ...at }) =>
      snapshots.use(at, (snapshot) => factsOnlyIn(snapshot, ranges, index).slice(0, MOST_FACTS)),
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
        return { ...plan, notes: notesOn(plan, tokens, snapshot.analysis.size) };
      }),
    trimmedText: ({ trim, ...at }) =>
      snapshots.use(at, ({ context }) => {
        const texts = context.items.filter(({ id }) => id === trim.entryId).flatMap(({ message }) => textsOf(message));
        return texts.find((text) => keyOf(text) === keyOf(trim))?.text ?? '';
      }),
    keepRules: readKeepRules,
    saveKeepRules: ({ rules }) => writePrivately(keepRulesFile(), { version: 1, rules }),
    revivedDeletions: ({ mode, ...at }) => snapshots.use(at, ({ context }) => revivedDeletions(context, mode)),

    checkDeletions: ({ mode, ranges, deletions, ...at }) =>
      snapshots.use(at, (snapshot) => {
        const { context, analysis } = snapshot;
        const summarised = new Set(
          locateRanges(analysis, ranges).flatMap((span) => itemsIn(analysis.atoms, span).map((item) => item.id)),
        );
        const { record } = validateDeletion(context, deletions, mode, summarised);
        const picker = new Picker(context, mode);
        const rows = new Map(picker.rows.map((row) => [row.item.id, row]));
        const pieces = record.deletedTargets.map((target) => {
          const row = rows.get(target.entryId) as Deletable;
          return target.kind === 'entry'
            ? wholePiece(row, picker)
            : partsOf(row)[storedIndexes(context, row.item)?.indexOf(target.blockIndex) ?? 0];
        });
        return { parts: pieces.map((piece) => partOf(piece, picker)) };
      }),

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
      const offsets = pattern
        ? await firstMatches(
            pieces.map((piece) => piece.text),
            pattern,
            regex,
          )
        : pieces.map(() => 0);
      const matches = pieces.flatMap((piece, index) => (offsets[index] < 0 ? [] : { piece, offset: offsets[index] }));
      return snapshots.use(at, () => {
        const obstacles = obstaclesTo(
          picker,
          matches.map(({ piece }) => piece),
          new Set(deleted),
        );
        return matches.map(({ piece, offset }, index) => ({
          ...partOf(piece, picker, offset),
          obstacle: obstacles[index],
        }));
      });
    },
  };
}
