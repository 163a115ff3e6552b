import { atomsOf } from '../context/atoms.ts';
import type { Context } from '../context/context.ts';
import { gaugeOf } from '../context/gauge.ts';
import type { DraftData, RangeData, TransactionData } from '../midcompact/records.ts';
import { originals, wording } from '../midcompact/selection.ts';
import { refuse } from '../phrase.ts';
import { CUSTOM, type EntryBody } from '../session/entry.ts';
import { previewOf } from '../session/message.ts';
import type { ChangeOf } from './change.ts';
import { transactionId, type CommitPlace } from './commit.ts';
import type { Occasion, Outcome } from './outcome.ts';
import { checkSpans, itemsIn, locateRanges } from './ranges.ts';

/** Hands a draft to pi-midcompact: the next revision of its open transaction, or a new transaction at the tip. */
export function send(context: Context, { ranges }: ChangeOf<'send'>, place: CommitPlace, occasion: Occasion): Outcome {
  if (context.session.agent === 'atomic') refuse('pi-midcompact does not run in Atomic.');
  const atoms = atomsOf(context.items);
  const spans = locateRanges(atoms, ranges);
  checkSpans(atoms, spans, { pending: true });

  const gauge = gaugeOf(context);
  const open = place.transaction;
  const transaction: TransactionData = open?.data ?? {
    version: 1,
    id: transactionId(occasion),
    anchorEntryId: context.session.skeleton.ids[place.parent],
    startedAt: occasion.now,
    startMode: 'user',
  };
  const earlier = new Map(open?.draft?.data.ranges.map((range) => [range?.startIndex, range]));
  const draft: DraftData = {
    ...open?.draft?.data,
    version: 1,
    transactionId: transaction.id,
    revision: (open?.draft?.data.revision ?? 0) + 1,
    ranges: spans
      .toSorted((a, b) => a.first - b.first)
      .map((span, at): RangeData => {
        const [start, end] = [atoms[span.first], atoms[span.last]];
        return {
          ...earlier.get(span.first),
          ...wording(`d${at + 1}`, span.topic, span.summary, gauge.ratio),
          ...originals(itemsIn(atoms, span), gauge),
          startRef: start.ref,
          endRef: end.ref,
          startIndex: span.first,
          endIndex: span.last,
          startPreview: previewOf(start.items[0].message),
          endPreview: previewOf(end.items[0].message),
        };
      }),
  };

  const opening: EntryBody[] = open ? [] : [{ type: 'custom', customType: CUSTOM.transaction, data: transaction }];
  const records: EntryBody[] = [...opening, { type: 'custom', customType: CUSTOM.draft, data: draft }];
  return { parent: open?.planning.at(-1) ?? place.parent, records, notes: open ? [] : place.notes };
}
