import { assertObeys } from '../agents/agents.ts';
import { sizesOfPlan } from '../change/plan.ts';
import { rangeOf } from '../change/plan-file.ts';
import { checkSpans, itemsIn } from '../change/ranges.ts';
import { validateDeletion } from '../deletion/validate.ts';
import type { Draft } from '../draft/draft.ts';
import { place, type Placed } from '../draft/edit-ranges.ts';
import { laterWorkOf } from '../draft/later-work.ts';
import { phrase, refuse } from '../phrase.ts';
import type { DeletionTarget } from '../session/entry.ts';
import { FactIndex } from '../suggest/facts.ts';
import type { DraftedContext, ToolOutcome } from './drafted-context.ts';
import { pageOf } from './reading.ts';
import type { ToolInput } from './tools.ts';

const MOST_FACTS = 15;

function unstatedFacts(drafted: DraftedContext, { first, last, summary }: Placed): string {
  const facts = new FactIndex(drafted.atoms, laterWorkOf(drafted.context))
    .onlyIn(first, last, (atom) => !drafted.rangeAt(atom))
    .filter(({ usedLater, text }) => usedLater && !summary.includes(text))
    .slice(0, MOST_FACTS)
    .map(({ text }) => text);
  return facts.length > 0
    ? `\nLater work uses these, and the summary lacks them. Add any that matter: ${facts.join(', ')}`
    : '';
}

function telemetry({ context, atoms, positions }: DraftedContext, draft: Draft): string {
  const { anchor, deletions, trims, mode } = draft;
  const ranges = place(draft.ranges, positions).placed.map((range) => rangeOf(atoms, range));
  const { before, after } = sizesOfPlan(context.session, { kind: 'commit', anchor, ranges, deletions, trims, mode });
  const share = Math.round((1 - after / Math.max(before, 1)) * 100);
  return `The draft would take the context from about ${before} to ${after} tokens, saving ${share}%.`;
}

function checkDeletions({ context, atoms, positions }: DraftedContext, { ranges, deletions, mode }: Draft): void {
  const summarised = place(ranges, positions).placed.flatMap((range) => itemsIn(atoms, range).map(({ id }) => id));
  if (deletions.length > 0) validateDeletion(context, deletions, mode, new Set(summarised));
}

function show(drafted: DraftedContext, page = 1): ToolOutcome {
  const lines = drafted.ranges.map((range) => {
    const owner = range.author === 'person' ? ", the user's own" : '';
    return `${drafted.nameOf(range)} "${range.topic}" (${drafted.tokensIn(range)} tokens${owner})\n${range.summary || '(no summary yet)'}`;
  });
  const marks = `${drafted.ranges.length} ranges, and ${drafted.draft.deletions.length} marks for deletion.`;
  const text = pageOf(
    [`${marks} ${telemetry(drafted, drafted.draft)}`, ...lines].join('\n\n'),
    page,
    drafted.options.pageChars,
  );
  return { text, label: phrase('Looked at the draft') };
}

/** Puts a range in the draft, in place of the one with its key, if the whole still passes the checks of a commit. */
function put(drafted: DraftedContext, range: Placed): Pick<ToolOutcome, 'text' | 'draft' | 'key'> {
  const { atoms, draft, context } = drafted;
  const { key, author } = range;
  assertObeys(context.session.agent, 'ranges');
  checkSpans(atoms, [range]);
  checkSpans(atoms, [range, ...drafted.ranges.filter((other) => other.key !== key)], { pending: true });
  const ranges = [...draft.ranges.filter((other) => other.key !== key), { ...rangeOf(atoms, range), key, author }];
  const next = { ...draft, ranges };
  checkDeletions(drafted, next);
  return {
    text: `${drafted.nameOf(range)} is in the draft. ${telemetry(drafted, next)}${unstatedFacts(drafted, range)}`,
    draft: next,
    key,
  };
}

/** A person's range takes a summary only on request, and one that has words already only as an offer. */
function writeForPerson(
  drafted: DraftedContext,
  range: Placed,
  { op, start, end, topic, summary }: ToolInput<'plan'>,
): ToolOutcome {
  const name = drafted.nameOf(range);
  const wanted = drafted.span(start ?? drafted.atoms[range.first].ref, end ?? drafted.atoms[range.last].ref);
  const moves = wanted.first !== range.first || wanted.last !== range.last;
  if (op === 'remove' || moves || !summary?.trim() || !drafted.options.requested.has(range.key)) {
    refuse('The range {name} is the user’s own, and only they can change it.', { name });
  }
  if (range.summary.trim()) {
    const text = 'The user has been offered this summary beside their own.';
    return { text, label: phrase('Offered a summary for {name}', { name }), offer: { key: range.key, summary } };
  }
  const written = put(drafted, { ...range, summary, topic: range.topic || (topic ?? '') });
  return { ...written, label: phrase('Wrote the summary of {name}', { name }) };
}

export function plan(drafted: DraftedContext, input: ToolInput<'plan'>): ToolOutcome {
  const { op, start, end, topic, summary } = input;
  if (op === 'show') return show(drafted, input.page);
  if (op === 'add') {
    if (!start || !end) refuse('add needs start and end.');
    const words = { topic: topic ?? '', summary: summary ?? '' };
    const range: Placed = { ...drafted.span(start, end), ...words, key: drafted.options.newKey(), author: 'agent' };
    const added = put(drafted, range);
    return { ...added, label: phrase('Proposed {name} {topic}', { name: drafted.nameOf(range), topic: range.topic }) };
  }

  const ref = input.range ?? start ?? refuse('{op} needs range.', { op });
  const range = drafted.rangeAt(drafted.span(ref).first) ?? refuse('No range of the draft holds {ref}.', { ref });
  if (range.author === 'person') return writeForPerson(drafted, range, input);
  const name = drafted.nameOf(range);
  if (op === 'remove') {
    const draft = { ...drafted.draft, ranges: drafted.draft.ranges.filter(({ key }) => key !== range.key) };
    return { text: `Removed. ${telemetry(drafted, draft)}`, draft, label: phrase('Removed {name}', { name }) };
  }
  const bounds = drafted.span(start ?? drafted.atoms[range.first].ref, end ?? drafted.atoms[range.last].ref);
  const words = { topic: topic ?? range.topic, summary: summary ?? range.summary };
  return {
    ...put(drafted, { ...range, ...bounds, ...words, author: 'agent' }),
    label: phrase('Reworked {name}', { name }),
  };
}

export function deletion(drafted: DraftedContext, { op, refs, reason }: ToolInput<'deletion'>): ToolOutcome {
  const { draft } = drafted;
  const ids = new Set(refs.flatMap((ref) => itemsIn(drafted.atoms, drafted.span(ref)).map(({ id }) => id)));
  // A mark that was suggested has a reason, and one that a person made has none.
  if (draft.deletions.some(({ entryId }) => ids.has(entryId) && !Object.hasOwn(draft.reasons, entryId))) {
    refuse('The user has marked some of that themselves, and only they can change it.');
  }
  const deletions = draft.deletions.filter(({ entryId }) => !ids.has(entryId));
  let reasons = Object.entries(draft.reasons).filter(([id]) => !ids.has(id));
  if (op === 'add') {
    if (!reason?.trim()) refuse('A deletion needs a reason.');
    for (const entryId of ids) deletions.push({ kind: 'entry', entryId } satisfies DeletionTarget);
    reasons = [...reasons, ...[...ids].map((id): [string, string] => [id, reason])];
  }
  const next = { ...draft, deletions, reasons: Object.fromEntries(reasons) };
  checkDeletions(drafted, next);
  const names = refs.join(', ');
  const label = op === 'add' ? phrase('Marked {names} for deletion', { names }) : phrase('Unmarked {names}', { names });
  return { text: `Done. ${telemetry(drafted, next)}`, draft: next, label };
}
