import { atomsOf } from '../context/atoms.ts';
import type { Context } from '../context/context.ts';
import { gaugeOf, usageOf } from '../context/gauge.ts';
import { validateDeletion } from '../deletion/validate.ts';
import { compactCount, sumOf } from '../figures.ts';
import type { Block, CommitData } from '../midcompact/records.ts';
import { blockIdsAfter, originals, wording } from '../midcompact/selection.ts';
import { holdsWork, transactionAt, type OpenTransaction } from '../midcompact/transaction.ts';
import { phrase, refuse, type Phrase } from '../phrase.ts';
import { CUSTOM, type EntryBody } from '../session/entry.ts';
import type { Session } from '../session/session.ts';
import { Kind } from '../session/skeleton.ts';
import { newestLeafUnder, tipOf } from '../session/tree.ts';
import { carry, stateRecord, type Contents } from './carry.ts';
import type { ChangeOf } from './change.ts';
import type { Occasion, Outcome } from './outcome.ts';
import { checkSpans, itemsIn, locateRanges } from './ranges.ts';

export interface CommitPlace {
  parent: number;
  /** The transaction at the same anchor, whose planning branch the commit leaves behind. */
  transaction?: OpenTransaction;
  notes: Phrase[];
}

/** Under the tip of the anchor's branch, so that later work stays; under the anchor if that tip is only planning. */
export function commitPlace(session: Session, anchor: number): CommitPlace {
  const { skeleton } = session;
  const leaf = newestLeafUnder(skeleton, anchor);
  const notes =
    leaf === tipOf(skeleton) ? [] : [phrase('This is not the branch that Pi resumes. Afterwards it will be.')];
  const transaction = transactionAt(session, leaf);
  if (transaction?.anchor !== anchor || holdsWork(session, transaction)) return { parent: leaf, notes };
  if (transaction.planning.some((entry) => skeleton.kind[entry] === Kind.user)) {
    notes.push(phrase('The planning talk in the terminal stays on its own branch, out of the context.'));
  }
  return { parent: anchor, transaction, notes };
}

export function transactionId({ batch }: Occasion): string {
  return `tx-${batch.slice(0, 13)}`;
}

function commitData(added: Block[], kept: number, tokens: number, place: CommitPlace, occasion: Occasion): CommitData {
  const original = sumOf(added, (block) => block.originalApproxTokens);
  const compressed = sumOf(added, (block) => block.compressedApproxTokens);
  const saved = Math.max(original - kept - compressed, 0);
  const usage = place.transaction?.data.anchorUsage;
  return {
    transactionId: place.transaction?.data.id ?? transactionId(occasion),
    committedAt: occasion.now,
    addedBlockIds: added.map((block) => block.id),
    addedRangeCount: added.length,
    anchorUsage: usage,
    selectedOriginalContentChars: sumOf(added, (block) => block.originalContentChars),
    selectedReplacementContentChars: sumOf(added, (block) => block.replacementContentChars),
    selectedImageCount: sumOf(added, (block) => block.originalImageCount),
    selectedImagePayloadBytes: sumOf(added, (block) => block.originalImagePayloadBytes),
    selectedOriginalApproxTokens: original,
    selectedCompressedApproxTokens: compressed,
    estimatedSavedTokens: saved,
    projectedTokens: tokens - saved,
    projectedPercent: usage?.contextWindow ? ((tokens - saved) / usage.contextWindow) * 100 : null,
  };
}

/** `context` is the one at `place`. */
export function commit(context: Context, change: ChangeOf<'commit'>, place: CommitPlace, occasion: Occasion): Outcome {
  const { ranges, deletions, mode } = change;
  const isAtomic = context.session.agent === 'atomic';
  if (ranges.length + deletions.length === 0) refuse('The plan is empty: it has no range and no deletion.');
  if (isAtomic && ranges.length > 0) refuse('Atomic does not obey summarised ranges. Use deletions instead.');

  const atoms = atomsOf(context.items);
  const spans = locateRanges(atoms, ranges);
  checkSpans(atoms, spans);

  const gauge = gaugeOf(context);
  const earlier = context.state?.blocks ?? [];
  const nextId = blockIdsAfter(earlier);
  const contents: Contents = new Map();
  const records: EntryBody[] = [];
  const notes = [...place.notes];
  const added = spans
    .toSorted((a, b) => a.first - b.first)
    .map((span) => {
      const items = itemsIn(atoms, span);
      const words = wording(nextId(), span.topic, span.summary, gauge.ratio);
      const block: Block = { ...words, ...originals(items, gauge), createdAt: occasion.now };
      carry(block, items, contents);
      return block;
    });

  const summarised = spans.flatMap((span) => itemsIn(atoms, span));
  const shell = summarised.filter(({ message }) => message.role === 'bashExecution');
  if (shell.length > 0) {
    notes.push(
      phrase('Stock Pi keeps shell commands that you ran yourself verbatim. The ranges hold {count}.', {
        count: shell.length,
      }),
    );
  }

  let label = '';
  if (deletions.length > 0) {
    const { record, replacements } = validateDeletion(
      context,
      deletions,
      mode,
      new Set(summarised.map((item) => item.id)),
    );
    if (isAtomic) {
      const { backupPath } = occasion;
      return {
        parent: place.parent,
        records: [{ type: 'context_compaction', promptVersion: 1, ...record, backupPath }],
        notes,
      };
    }
    for (const [entry, replacement] of replacements) contents.set(entry, replacement);
    records.push({ type: 'custom', customType: CUSTOM.deletion, data: { version: 1, mode, ...record } });
    label = `deletion · ${compactCount(record.stats.tokensBefore)} → ${compactCount(record.stats.tokensAfter)} tokens`;
  }
  if (added.length > 0) {
    const data = commitData(added, sumOf(shell, gauge.tokensOf), usageOf(gauge, context.items), place, occasion);
    records.push(stateRecord(context, [...earlier, ...added], occasion.now, data));
    const sizes = [data.selectedOriginalApproxTokens, data.selectedCompressedApproxTokens].map(compactCount);
    label = `midcompact +${added.length} · ${sizes.join(' → ')} tokens`;
  }
  return { parent: place.parent, contents, records, label, addedBlockIds: added.map((block) => block.id), notes };
}
