/** A context as a plan would leave it, for a new session. */
import { appliesEdits, DEFAULT_AGENT, obeys } from '../agents/agents.ts';
import { isEmptyPlan, type ChangeOf } from '../change/change.ts';
import { maskedSecretsOf } from '../change/mask.ts';
import type { SizeChange, Writer } from '../change/outcome.ts';
import { MOVES_RESUME_POINT } from '../change/place.ts';
import { planChange } from '../change/plan.ts';
import { analysisOf } from '../context/analysis.ts';
import { contextAt, type Context } from '../context/context.ts';
import { storedIndexes } from '../deletion/deletable.ts';
import { phrase, refuse, type Phrase } from '../phrase.ts';
import { endingErrors } from '../repair/errors.ts';
import type { RequestLimits } from '../repair/images.ts';
import type { Mending } from '../repair/mending.ts';
import { curesOf, mendRequest } from '../repair/request.ts';
import type { DeletionTarget, Entry } from '../session/entry.ts';
import { Masker, type Secret } from '../session/masker.ts';
import { oneLine } from '../session/message.ts';
import { sessionOf, type Session } from '../session/session.ts';
import { Flag } from '../session/skeleton.ts';
import { tipOf } from '../session/tree.ts';
import { titleOf } from '../story/tale.ts';
import type { SuggesterOptions } from '../suggest/groundwork.ts';
import { notesOn, Suggester } from '../suggest/suggester.ts';
import { plainEntries } from './plain.ts';

type Plan = ChangeOf<'commit'>;

export interface Shortening {
  plan?: Plan;
  /** In place of a plan, the size that a suggestion is to reach. */
  suggest?: SuggesterOptions & { size: (suggester: Suggester) => number };
  /** To mask, beyond those that the session has masked. */
  secrets?: Secret[];
  limits?: RequestLimits;
}

export interface Continuation extends SizeChange {
  session: Session;
  notes: Phrase[];
}

const contextOf = (entries: Entry[]): Context => contextAt(sessionOf(entries, DEFAULT_AGENT), entries.length - 1);

/** A plan names a block by its place in the stored message, and a plain message has only the blocks that were left. */
function inPlainTerms(context: Context, targets: DeletionTarget[]): DeletionTarget[] {
  const items = new Map(context.items.map((item) => [item.id, item]));
  return targets.map((target) => {
    const item = items.get(target.entryId);
    if (target.kind === 'entry' || !item) return target;
    return { ...target, blockIndex: storedIndexes(context, item)?.indexOf(target.blockIndex) ?? -1 };
  });
}

/** `context` is `given` as Pi would have it. */
function shortened(
  given: Context,
  context: Context,
  { plan, suggest }: Shortening,
  writer: Writer,
): [Context, Phrase[]] {
  const anchor = context.session.skeleton.ids.of(context.leaf);
  let change = plan && (context === given ? plan : { ...plan, anchor, deletions: inPlainTerms(given, plan.deletions) });
  let remarks: Phrase[] = [];
  if (suggest) {
    const suggester = new Suggester(context, suggest);
    const size = suggest.size(suggester);
    const suggestion = suggester.plan(size);
    const { ranges, deletions, trims } = suggestion;
    change = { kind: 'commit', anchor, ranges, deletions, trims, mode: suggest.mode ?? 'standard' };
    remarks = notesOn(suggestion, size, analysisOf(context).size);
  }
  if (!change || isEmptyPlan(change)) return [context, remarks];
  const { contexts, notes = [] } = planChange(context.session, change, writer);
  return [contexts?.after ?? context, [...remarks, ...notes.filter((note) => note !== MOVES_RESUME_POINT)]];
}

function breakIn({ session: { skeleton }, path: [root], window }: Context): Phrase[] {
  if (root === 0 || !(skeleton.flags[root] & Flag.orphan) || window.boundary >= 0) return [];
  const line = skeleton.line[root];
  return [
    phrase(
      'The history breaks at line {line}, and what is before it stays behind. Repair the session first to take it along.',
      { line },
    ),
  ];
}

export function continuationOf(context: Context, shortening: Shortening, writer: Writer): Continuation {
  const { session, path } = context;
  const { header, agent } = session;
  const masker = new Masker([...maskedSecretsOf(session), ...(shortening.secrets ?? [])]);
  if (context.items.length === 0) refuse('The context here is empty, so there is nothing to continue.');

  const notes = breakIn(context);
  const errors = endingErrors(context);
  // What a provider refused here it would refuse there.
  const mended = (given: Context): Mending => {
    const mending = mendRequest({ ...given, unprojected: given.items }, shortening.limits, errors);
    notes.push(...curesOf(mending, given.session.skeleton));
    return mending;
  };
  // The context of an agent that ignores edits is planned as Pi's, since no edit will be written.
  const asPis = appliesEdits(agent)
    ? context
    : contextOf(plainEntries(context, mended(context), new Masker([]), writer));
  const [left, remarks] = shortened(context, asPis, shortening, writer);
  notes.push(...remarks);
  const entries = plainEntries(left, mended(left), masker, writer);

  const name = oneLine(masker.text(titleOf(session, path)));
  const parentId = entries.at(-1)?.id ?? null;
  if (obeys(agent, 'names'))
    entries.push({ type: 'session_info', id: writer.newId(), parentId, timestamp: writer.now, name });
  const continued = { ...sessionOf(entries, agent), header: masker.value(header) };
  const after = analysisOf(contextAt(continued, tipOf(continued.skeleton))).size;
  return { session: continued, before: analysisOf(context).size, after, notes };
}
