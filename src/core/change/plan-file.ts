import * as v from 'valibot';
import type { Atom } from '../context/atoms.ts';
import { EntryId } from '../schemas.ts';
import { LIMITS } from '../limits.ts';
import { refuse } from '../phrase.ts';
import { Mode, Summary, Targets, Title, type Range } from './change.ts';
import { bare, checkSpans, type Span } from './ranges.ts';
import { Trims } from '../trim/trim.ts';

const PlanRange = v.object({
  start: Title,
  end: Title,
  topic: v.nullish(Title, ''),
  summary: v.nullish(Summary, ''),
  keepsCall: v.optional(v.boolean()),
});

/** A plan as scripts write it, with atom refs. A misspelt field would silently change a commit, so none is allowed. */
const PlanFile = v.strictObject({
  anchor: v.nullish(EntryId),
  ranges: v.nullish(v.pipe(v.array(PlanRange), v.maxLength(LIMITS.ranges)), []),
  deletions: v.nullish(Targets, []),
  trims: v.nullish(Trims, []),
  mode: v.nullish(Mode, 'standard'),
});
export type PlanFile = v.InferOutput<typeof PlanFile>;

export function parsePlan(value: unknown): PlanFile {
  const parsed = v.safeParse(PlanFile, value, { abortEarly: true });
  if (parsed.success) return parsed.output;
  const [issue] = parsed.issues;
  const field = v.getDotPath(issue);
  if (!field) refuse('A plan is a JSON object with "trims", "deletions" or "ranges".');
  if (issue.expected === 'never') refuse('The plan has an unknown field, "{field}".', { field });
  return refuse('The plan is malformed at "{field}": {cause}', { field, cause: issue.message.slice(0, 200) });
}

export function locateRefs(atoms: Atom[], ranges: PlanFile['ranges']): Span[] {
  return ranges.map(({ start, end, ...words }, at) => {
    const locate = (ref: string): number => {
      const position = Number(/^a(\d+)$/i.exec(ref.trim())?.[1]) - 1;
      if (atoms[position]) return position;
      return refuse('Range {number} ({start}–{end}) has the unknown ref "{ref}". The atoms here end at {last}.', {
        number: at + 1,
        start,
        end,
        ref,
        last: atoms.at(-1)?.ref ?? 'a0000',
      });
    };
    return { first: locate(start), last: locate(end), ...words };
  });
}

export function rangeOf(atoms: Atom[], span: Span): Range {
  return bare({ ...span, start: atoms[span.first].items[0].id, end: atoms[span.last].items[0].id });
}

/** Checks ranges given by ref against the atoms that they were counted in, and pins them to entry ids. */
export function pinRanges(atoms: Atom[], ranges: PlanFile['ranges']): Range[] {
  const spans = locateRefs(atoms, ranges);
  checkSpans(atoms, spans);
  return spans.map((span) => rangeOf(atoms, span));
}
