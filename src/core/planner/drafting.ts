import { assertObeys } from '../agents/agents.ts';
import { rangeOf } from '../change/plan-file.ts';
import { checkSpans, overlaps } from '../change/ranges.ts';
import type { Placed } from '../draft/edit-ranges.ts';
import { compactCount } from '../figures.ts';
import { LIMITS } from '../limits.ts';
import { phrase, refuse } from '../phrase.ts';
import type { DraftedContext, ToolOutcome } from './drafted-context.ts';
import { lossesOf } from './losses.ts';
import { released } from './marking.ts';
import { pageAmong } from './pages.ts';
import { remainsOf } from './remains.ts';
import type { ToolInput } from './tools.ts';

function show(drafted: DraftedContext, page = 1): ToolOutcome {
  const { draft, ranges, options } = drafted;
  const parts = [
    `${drafted.totalOf(draft)} It has ${ranges.length} ranges, ${draft.trims.length} trims and ${draft.deletions.length} deletions.`,
    ...ranges.map((range) => {
      const heading = `${drafted.describe(range)} "${range.topic}", ${compactCount(drafted.tokensIn(range))} tokens`;
      return range.author === 'suggestion' ? heading : `${heading}:\n${range.summary || '(no summary yet)'}`;
    }),
  ];
  return { text: pageAmong(parts, page, options.pageTokens), label: phrase('Looked at the draft') };
}

/** Puts a range in the draft, in place of the one with its key and of what was suggested there. */
function put(drafted: DraftedContext, range: Placed): Omit<ToolOutcome, 'label'> {
  const { atoms, draft, context } = drafted;
  const { key, author } = range;
  assertObeys(context.session.agent, 'ranges');
  checkSpans(atoms, [range]);
  const overlapped = drafted.ranges.filter((other) => other.key !== key && overlaps(other, range));
  const obstacle = overlapped.find((other) => other.author !== 'suggestion');
  if (obstacle) {
    refuse('{range} overlaps {other}.', { range: drafted.nameOf(range), other: drafted.nameOf(obstacle) });
  }

  const replaced = new Set([key, ...overlapped.map((other) => other.key)]);
  const next = {
    ...(author === 'person' ? draft : released(drafted, drafted.atomsIn(range))),
    ranges: [...draft.ranges.filter((other) => !replaced.has(other.key)), { ...rangeOf(atoms, range), key, author }],
  };
  const remains = remainsOf(context, drafted.planOf(next));
  const undone = overlapped
    .filter(({ first, last }) => first < range.first || range.last < last)
    .map((other) => `It replaces ${drafted.describe(other)}, the rest of which is whole again.`);
  const losses = lossesOf(drafted, range, next, remains);
  const text = [`Drafted ${drafted.nameOf(range)}. ${drafted.totalOf(next)}`, ...undone, ...losses].join('\n');
  return {
    text,
    draft: next,
    key,
    settled: losses.length === 0 ? { first: range.first, last: range.last } : undefined,
  };
}

/** A person's range keeps its bounds. An empty summary is filled in, and one with words only gets an offer. */
function writeForPerson(drafted: DraftedContext, range: Placed, wanted: Placed): ToolOutcome {
  const name = drafted.nameOf(range);
  const { first, last, topic, summary } = wanted;
  if (first !== range.first || last !== range.last || !summary.trim() || summary === range.summary) {
    refuse('The range {name} is the user’s own, and only they can change it.', { name });
  }
  if (range.summary.trim()) {
    const text = 'The user wrote that summary, so yours is offered beside it.';
    return { text, label: phrase('Offered a summary for {name}', { name }), offer: { key: range.key, summary } };
  }
  const written = put(drafted, { ...range, summary, topic: range.topic || topic });
  return { ...written, label: phrase('Wrote the summary of {name}', { name }) };
}

function add(drafted: DraftedContext, { start, end, topic = '', summary = '' }: ToolInput<'plan'>): ToolOutcome {
  if (!start || !end) refuse('add needs start and end.');
  const key = drafted.options.newKey();
  const range: Placed = { ...drafted.span(start, end), topic, summary, key, author: 'agent' };
  const there = drafted.rangeAt(range.first);
  if (there?.author === 'person' && there.first === range.first && there.last === range.last) {
    return writeForPerson(drafted, there, range);
  }
  return { ...put(drafted, range), label: phrase('Proposed {name} {topic}', { name: drafted.nameOf(range), topic }) };
}

function update(drafted: DraftedContext, range: Placed, input: ToolInput<'plan'>): ToolOutcome {
  const { atoms } = drafted;
  const { start = atoms[range.first].ref, end = atoms[range.last].ref, topic = range.topic } = input;
  const summary = [input.summary ?? range.summary, input.append].filter(Boolean).join('\n');
  if (summary.length > LIMITS.summaryChars) {
    refuse('A summary has at most {count} characters.', { count: LIMITS.summaryChars });
  }
  // With no `range`, `start` only says which range is meant.
  const bounds = drafted.span(input.range || input.end ? start : atoms[range.first].ref, end);
  const wanted: Placed = { ...range, ...bounds, topic, summary, author: 'agent' };
  if (range.author === 'person') return writeForPerson(drafted, range, wanted);
  return { ...put(drafted, wanted), label: phrase('Reworked {name}', { name: drafted.nameOf(range) }) };
}

function remove(drafted: DraftedContext, range: Placed): ToolOutcome {
  const name = drafted.nameOf(range);
  if (range.author === 'person') refuse('The range {name} is the user’s own, and only they can change it.', { name });
  const draft = { ...drafted.draft, ranges: drafted.draft.ranges.filter(({ key }) => key !== range.key) };
  return { text: `Removed. ${drafted.totalOf(draft)}`, draft, label: phrase('Removed {name}', { name }) };
}

export function plan(drafted: DraftedContext, input: ToolInput<'plan'>): ToolOutcome {
  const { op } = input;
  if (op === 'show') return show(drafted, input.page);
  if (op === 'add') return add(drafted, input);
  const ref = input.range ?? input.start ?? refuse('{op} needs range.', { op });
  const range = drafted.rangeAt(drafted.span(ref).first) ?? refuse('No range of the draft holds {ref}.', { ref });
  return op === 'update' ? update(drafted, range, input) : remove(drafted, range);
}
