import { assertObeys } from '../agents/agents.ts';
import { analysisOf } from '../context/analysis.ts';
import { refOf } from '../context/atoms.ts';
import { contextAt, type Context } from '../context/context.ts';
import { messageKey } from '../midcompact/message-key.ts';
import { planningIn, transactionAt, type OpenTransaction } from '../midcompact/transaction.ts';
import { CUSTOM } from '../session/entry.ts';
import { previewOf } from '../session/message.ts';
import type { DraftData, RangeData, TransactionData } from '../session/midcompact-records.ts';
import { requireEntry, type Session } from '../session/session.ts';
import { fileActivityOf, originals, wording } from './block-fields.ts';
import type { ChangeOf } from './change.ts';
import { transactionId } from './commit.ts';
import { storedItems } from './contents.ts';
import type { Line, Outcome, Writer } from './outcome.ts';
import { branchEnd } from './place.ts';
import { checkSpans, itemsIn, locateRanges, type Span } from './ranges.ts';

/** A range as pi-midcompact counts it, for which a size reply is an atom like any other. */
function rangeData(context: Context, span: Span, id: string, earlier: DraftData | undefined): RangeData {
  const { atoms, log } = analysisOf(context);
  const items = itemsIn(atoms, span);
  const sent = context.sizeReplies.filter((entry) => !context.overrides.has(context.session.skeleton.ids.of(entry)));
  const inBlocks = new Set(context.state?.blocks.flatMap((block) => block.entryIds));
  const replies = storedItems(context, sent).filter((reply) => !inBlocks.has(reply.id));
  const before = (atom: number): number =>
    replies.filter(({ entry }) => log.depthOf(entry) < log.depthOf(atoms[atom].items[0].entry)).length;
  const [startIndex, endIndex] = [span.first + before(span.first), span.last + before(span.last)];
  const messages = [...items, ...replies.slice(before(span.first), before(span.last))];
  return {
    ...earlier?.ranges.find((range) => range?.startIndex === startIndex),
    ...wording(context, { ...span, id, fileActivity: fileActivityOf(items, earlier) }),
    ...originals(items, analysisOf(context).tokensIn(items)),
    messageKeys: messages
      .sort((a, b) => log.depthOf(a.entry) - log.depthOf(b.entry))
      .map(({ message }) => messageKey(message)),
    startRef: refOf(startIndex),
    endRef: refOf(endIndex),
    startIndex,
    endIndex,
    startPreview: previewOf(atoms[span.first].items[0].message),
    endPreview: previewOf(atoms[span.last].items[0].message),
  };
}

/** pi-midcompact commits at its anchor, so a transaction that work has followed would lose that work. */
function continuable(session: Session, leaf: number, anchor: number): OpenTransaction | undefined {
  const open = transactionAt(session, leaf);
  return open?.anchor === anchor &&
    !planningIn(session, { ...open, since: open.since.slice(open.since.indexOf(open.entry)) }).holdsWork
    ? open
    : undefined;
}

/** Hands a draft to pi-midcompact: the next revision of its open transaction, or a new transaction at the tip. */
export function send(session: Session, { anchor, ranges }: ChangeOf<'send'>, writer: Writer): Outcome {
  assertObeys(session.agent, 'drafts');
  const { leaf, notes } = branchEnd(session, requireEntry(session, anchor));
  const open = continuable(session, leaf, session.find(anchor));
  const context = contextAt(session, open?.anchor ?? leaf);
  const spans = locateRanges(analysisOf(context), ranges);
  checkSpans(analysisOf(context).atoms, spans, { pending: true });

  const transaction: TransactionData = open?.data ?? {
    version: 1,
    id: transactionId(writer),
    anchorEntryId: session.skeleton.ids.of(leaf),
    startedAt: writer.now,
    startMode: 'user',
  };
  const earlier = open?.draft?.data;
  const draft: DraftData = {
    ...earlier,
    version: 1,
    transactionId: transaction.id,
    revision: (earlier?.revision ?? 0) + 1,
    ranges: spans
      .toSorted((a, b) => a.first - b.first)
      .map((span, at) => rangeData(context, span, `d${at + 1}`, earlier)),
  };
  const opening: Line[] = open ? [] : [{ type: 'custom', customType: CUSTOM.transaction, data: transaction }];
  return { parent: leaf, records: [...opening, { type: 'custom', customType: CUSTOM.draft, data: draft }], notes };
}
