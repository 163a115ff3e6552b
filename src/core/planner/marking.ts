import { assertObeys } from '../agents/agents.ts';
import type { Atom } from '../context/atoms.ts';
import { keepEntries, withDeletions } from '../draft/choices.ts';
import type { Draft, DraftTrim } from '../draft/draft.ts';
import { format, phrase, refuse } from '../phrase.ts';
import { compactCount } from '../figures.ts';
import { guardsOf, type Guards } from '../suggest/guards.ts';
import { materialOf, type Passage } from '../suggest/material.ts';
import { finderOf } from '../text-match.ts';
import { joinCuts, markerLength } from '../trim/cuts.ts';
import { answersIn } from './atom-text.ts';
import type { DraftedContext, ToolOutcome } from './drafted-context.ts';
import { remainsOf } from './remains.ts';
import { suggestedDraft } from './suggestion.ts';
import type { ToolInput } from './tools.ts';

/** An argument up to this length is a path or a command, and stays. */
const SHORT_ARGUMENT = 400;
const MOST_OBSTACLES = 4;

const idsOf = (atoms: Atom[]): Set<string> => new Set(atoms.flatMap(({ items }) => items.map(({ id }) => id)));

/** The draft with no deletion in `atoms`. What the user has kept or marked there is refused: only theirs has no reason. */
export function released(drafted: DraftedContext, atoms: Atom[]): Draft {
  const { draft } = drafted;
  const kept = atoms.find((atom) => drafted.isKept(atom));
  if (kept) refuse('The user keeps {ref} as it is.', { ref: kept.ref });
  const ids = idsOf(atoms);
  if (
    draft.deletions.some(({ entryId }) => ids.has(entryId) && !Object.hasOwn(draft.reasons, entryId)) ||
    draft.trims.some(({ entryId, reason }) => ids.has(entryId) && reason === undefined)
  ) {
    refuse('The user has marked some of that themselves, and only they can change it.');
  }
  return withDeletions(
    draft,
    draft.deletions.filter(({ entryId }) => !ids.has(entryId)),
  );
}

function assertOutsideRanges(drafted: DraftedContext, atoms: Atom[]): void {
  for (const { ref } of atoms) {
    const range = drafted.rangeAt(drafted.span(ref).first);
    if (range) refuse('{ref} is in the range {name}, whose summary replaces it.', { ref, name: drafted.nameOf(range) });
  }
}

export function deletion(drafted: DraftedContext, { op, refs, reason }: ToolInput<'deletion'>): ToolOutcome {
  const atoms = drafted.atomsAt(refs);
  const ids = idsOf(atoms);
  const draft = released(drafted, atoms);
  if (op === 'add') {
    if (!reason?.trim()) refuse('A deletion needs a reason.');
    assertOutsideRanges(drafted, atoms);
    const answered = atoms.find((atom) => answersIn(atom).length > 0);
    if (answered) refuse('{ref} holds an answer of the user’s, which must stay.', { ref: answered.ref });
    assertObeys(drafted.context.session.agent, 'deletions');
    const added = [...ids].map((entryId) => ({ kind: 'entry' as const, entryId }));
    // A draft passes over what cannot be committed, but the planner must hear why.
    const plan = drafted.planOf(draft);
    remainsOf(drafted.context, { ...plan, deletions: [...plan.deletions, ...added] });
    draft.deletions.push(...added);
    for (const entryId of ids) draft.reasons[entryId] = reason;
  }
  const names = refs.join(', ');
  const label = op === 'add' ? phrase('Marked {names} for deletion', { names }) : phrase('Unmarked {names}', { names });
  return { text: `Done. ${drafted.totalOf(draft)}`, draft, label };
}

function trimOf(passage: Passage, guards: Guards, isKept: (line: string) => boolean): DraftTrim[] {
  const { source, block, argument, kind, text, lines, setting } = passage;
  const isLongArgument = argument !== undefined && text.length > SHORT_ARGUMENT;
  if (!(kind === 'output' || isLongArgument) || guards.passages.has(passage)) return [];
  const going = lines.flatMap((line, at) =>
    isKept(line) || guards.lines.get(passage)?.has(at) ? [] : { from: at + 1, to: at + 1 },
  );
  const cuts = joinCuts(going).filter(
    ({ from, to }) => lines.slice(from - 1, to).join('\n').length > markerLength(setting),
  );
  if (cuts.length === 0) return [];
  return [{ entryId: source.item.id, block, ...(argument && { argument }), length: text.length, cuts }];
}

/** Cuts output and long arguments down to the lines that are asked for, and those that no suggestion takes either. */
export function trim(drafted: DraftedContext, { refs, keep = [], reason }: ToolInput<'trim'>): ToolOutcome {
  const atoms = drafted.atomsAt(refs);
  assertOutsideRanges(drafted, atoms);
  const ids = idsOf(atoms);
  const draft = released(drafted, atoms);
  assertObeys(drafted.context.session.agent, 'trims');

  const material = materialOf(drafted.atoms);
  const guards = guardsOf(material, drafted.options.keep);
  const passages = material.passages.filter(({ source }) => ids.has(source.item.id));
  const finders = keep.map(finderOf);
  const isKept = (line: string): boolean => finders.some((find) => find(line) >= 0);
  const missing = keep.find((_, at) => !passages.some(({ lines }) => lines.some((line) => finders[at](line) >= 0)));
  if (missing) refuse('No line there holds “{text}”, so nothing was cut.', { text: missing });
  const trims = passages.flatMap((passage) => trimOf(passage, guards, isKept)).map((made) => ({ ...made, reason }));
  if (trims.length === 0) refuse('Those atoms have no output or long argument that may be cut.');

  draft.trims = [...draft.trims.filter(({ entryId }) => !ids.has(entryId)), ...trims];
  const label = phrase('Trimmed {names}', { names: refs.join(', ') });
  return { text: `Done. ${drafted.totalOf(draft)}`, draft, label };
}

export function suggest(drafted: DraftedContext, { percent, next, whole = [] }: ToolInput<'suggest'>): ToolOutcome {
  const atoms = drafted.atomsAt(whole).filter((atom) => !drafted.isKept(atom));
  const wished = keepEntries({ ...released(drafted, atoms), next: next ?? drafted.draft.next }, idsOf(atoms));
  const { draft, suggestion } = suggestedDraft(drafted, wished, percent / 100);
  const staying = suggestion.obstacles
    .slice(0, MOST_OBSTACLES)
    .map(({ what, tokens }) => `${format(what)} (${compactCount(tokens)})`);
  const shortfall = staying.length > 0 ? ` Only summaries can go further. What stays: ${staying.join('; ')}.` : '';
  const label = phrase('Suggested a plan that leaves {percent}%', { percent });
  return { text: drafted.totalOf(draft) + shortfall, draft, label };
}
