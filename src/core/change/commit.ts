import { appliesDeletionRecords, assertObeys } from '../agents/agents.ts';
import { analysisOf } from '../context/analysis.ts';
import type { Context } from '../context/context.ts';
import { validateDeletion } from '../deletion/validate.ts';
import { sumOf } from '../figures.ts';
import type { OpenTransaction } from '../midcompact/transaction.ts';
import { phrase, refuse } from '../phrase.ts';
import { CUSTOM } from '../session/entry.ts';
import type { Block, CommitData } from '../session/midcompact-records.ts';
import { fileActivityOf, nextBlockIds, originals, storedKeys, wording } from './block-fields.ts';
import { isEmptyPlan, type ChangeOf } from './change.ts';
import { putSummary, type Contents } from './contents.ts';
import type { Line, Outcome, SizeChange, Writer } from './outcome.ts';
import { checkSpans, itemsIn, locateRanges } from './ranges.ts';
import { validateTrims } from './trims.ts';

export function transactionId({ batch }: Writer): string {
  return `tx-${batch.slice(0, 13)}`;
}

function commitData(
  added: Block[],
  sizes: SizeChange,
  closes: OpenTransaction | undefined,
  writer: Writer,
): CommitData {
  const usage = closes?.data.anchorUsage;
  return {
    transactionId: closes?.data.id ?? transactionId(writer),
    committedAt: writer.now,
    addedBlockIds: added.map((block) => block.id),
    addedRangeCount: added.length,
    anchorUsage: usage,
    selectedOriginalContentChars: sumOf(added, (block) => block.originalContentChars),
    selectedReplacementContentChars: sumOf(added, (block) => block.replacementContentChars),
    selectedImageCount: sumOf(added, (block) => block.originalImageCount),
    selectedImagePayloadBytes: sumOf(added, (block) => block.originalImagePayloadBytes),
    selectedOriginalApproxTokens: sumOf(added, (block) => block.originalApproxTokens),
    selectedCompressedApproxTokens: sumOf(added, (block) => block.compressedApproxTokens),
    estimatedSavedTokens: Math.max(sizes.before - sizes.after, 0),
    projectedTokens: sizes.after,
    projectedPercent: usage?.contextWindow ? (sizes.after / usage.contextWindow) * 100 : null,
  };
}

/** `closes` is the transaction of pi-midcompact's that the commit ends, if any. */
export function commit(
  context: Context,
  change: ChangeOf<'commit'>,
  writer: Writer,
  closes?: OpenTransaction,
): Outcome {
  const { ranges, deletions, trims = [], mode } = change;
  const { agent } = context.session;
  if (isEmptyPlan(change)) refuse('The plan is empty: it has no trim, deletion or range.');
  if (ranges.length > 0) assertObeys(agent, 'ranges');
  if (trims.length > 0) assertObeys(agent, 'trims');
  if (deletions.length > 0) assertObeys(agent, 'deletions');

  const analysis = analysisOf(context);
  const spans = locateRanges(analysis, ranges);
  checkSpans(analysis.atoms, spans);

  const nextId = nextBlockIds(context);
  const contents: Contents = new Map();
  const added = spans
    .toSorted((a, b) => a.first - b.first)
    .map((span) => {
      const items = itemsIn(analysis.atoms, span);
      const block: Block = {
        ...wording(context, { ...span, id: nextId(), fileActivity: fileActivityOf(items, closes?.draft?.data) }),
        ...originals(items, analysis.tokensIn(items)),
        messageKeys: storedKeys(context, items),
        createdAt: writer.now,
        ...(span.keepsCall && { keepsCall: true }),
      };
      return putSummary(context, block, items, contents);
    });

  const summarised = spans.flatMap((span) => itemsIn(analysis.atoms, span));
  const count = summarised.filter(({ message }) => message.role === 'bashExecution').length;
  const shellNote = phrase('Stock Pi keeps shell commands that you ran yourself verbatim. The ranges hold {count}.', {
    count,
  });
  const outcome = { parent: context.leaf, contents, notes: count > 0 ? [shellNote] : [] };

  const records: Line[] = [];
  const inRanges = new Set(summarised.map(({ id }) => id));
  const trimmed = validateTrims(
    context,
    trims.filter(({ entryId }) => !inRanges.has(entryId)),
  );
  if (deletions.length + trimmed.size > 0) {
    const { record, replacements } = validateDeletion(context, deletions, mode, inRanges, trimmed);
    if (appliesDeletionRecords(agent)) {
      const { backupPath } = writer;
      return {
        parent: context.leaf,
        records: [{ type: 'context_compaction', promptVersion: 1, ...record, backupPath }],
      };
    }
    for (const [entry, replacement] of replacements) contents.set(entry, replacement);
    records.push({ type: 'custom', customType: CUSTOM.deletion, data: { version: 1, mode, ...record } });
  }
  if (added.length === 0) return { ...outcome, records, label: trims.length > 0 ? 'trim' : 'deletion' };
  return {
    ...outcome,
    records,
    blocks: [...(context.state?.blocks ?? []), ...added],
    commitData: (sizes) => commitData(added, sizes, closes, writer),
    label: `midcompact +${added.length}`,
    addedBlockIds: added.map((block) => block.id),
  };
}
