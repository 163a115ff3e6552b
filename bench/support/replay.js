// Scores suggestions by what the model of a recorded session went on to use. docs/performance.md has the method.
import { readFileSync } from 'node:fs';
import { migrateSessionEntries, parseSessionEntries } from '@earendil-works/pi-coding-agent';
import { planChange } from '../../src/core/change/plan.ts';
import { sumOf } from '../../src/core/figures.ts';
import { blocksOf, fullTextOf, isUnsent } from '../../src/core/session/message.ts';
import { Suggester } from '../../src/core/suggest/suggester.ts';
import { isEmptyPlan } from '../../src/core/change/change.ts';
import { chained, contextOf } from './long-context.js';

const SHARE = 0.25;
/** In entries: from one cut to the next, and how far past a cut the model's needs are read. */
const [SPACING, LOOKAHEAD] = [50, 60];
const SMALLEST_CONTEXT_CHARS = 200_000;

const sentText = (message) => (isUnsent(message) ? '' : fullTextOf(message));
const charsOf = (messages) => sumOf(messages, (message) => sentText(message).length);
const joined = (messages) => messages.map(sentText).join('\n');

function unthinking(message) {
  if (message.role !== 'assistant') return message;
  return { ...message, content: blocksOf(message).filter((block) => block.type !== 'thinking') };
}

/** The identifiers and the whole lines of a text that are too particular to have been guessed. */
function* particularsOf(text) {
  for (const [word] of text.matchAll(/[\w-]{6,80}/g)) if (/[a-z][A-Z\d]|\d[a-z]|\w[-_]\w/.test(word)) yield word;
  for (const line of text.split('\n').map((raw) => raw.trim())) if (line.length >= 24 && line.length <= 300) yield line;
}

/** What the model wrote in `later` that it can only have had from `earlier`. */
function needsIn(later, earlier) {
  const [source, needs, since] = [joined(earlier), new Set(), []];
  for (const message of later) {
    const written = message.role === 'assistant' ? new Set(particularsOf(sentText(unthinking(message)))) : [];
    for (const text of written) {
      if (source.includes(text) && !since.some((shown) => shown.includes(text))) needs.add(text);
    }
    since.push(sentText(message));
  }
  return [...needs];
}

/** Observation masking down to `chars`: thinking goes, then tool results from the oldest, then replies. */
function maskedTo(chars, messages) {
  const staying = new Set(messages.map(unthinking));
  const byRole = Map.groupBy(staying, ({ role }) => role);
  let size = charsOf([...staying]);
  for (const message of [...(byRole.get('toolResult') ?? []), ...(byRole.get('assistant') ?? [])]) {
    if (size <= chars) break;
    size -= sentText(message).length;
    staying.delete(message);
  }
  return [...staying];
}

/** The messages that the suggestion leaves, once it has gone through a real commit. */
export function suggestedMessages(context, share = SHARE) {
  const suggester = new Suggester(context);
  const plan = suggester.plan(suggester.sizeAt(share));
  if (isEmptyPlan(plan)) return context.items.map(({ message }) => message);
  const { session, leaf } = context;
  const { ranges, deletions, trims } = plan;
  const change = { kind: 'commit', anchor: session.skeleton.ids.of(leaf), ranges, deletions, trims, mode: 'standard' };
  let ids = 0;
  const { contexts } = planChange(session, change, {
    batch: 'bench',
    now: new Date().toISOString(),
    newId: () => `n${++ids}`,
  });
  return contexts.after.items.map(({ message }) => message);
}

/** A file's entries as one branch, in the order written. */
export function entriesIn(file) {
  const lines = parseSessionEntries(readFileSync(file, 'utf8'));
  migrateSessionEntries(lines);
  return chained(lines.slice(1));
}

/** One score for each place where `entries` can be cut. */
export function* replay(entries, { spacing = SPACING, smallest = SMALLEST_CONTEXT_CHARS } = {}) {
  for (let cut = 1; cut < entries.length; cut++) {
    if (entries[cut].message?.role !== 'assistant') continue;
    const ahead = entries.slice(cut, cut + LOOKAHEAD);
    const end = ahead.findIndex(({ type }) => type === 'compaction');
    const later = (end < 0 ? ahead : ahead.slice(0, end)).flatMap((entry) => entry.message ?? []);
    const context = contextOf(entries.slice(0, cut));
    const earlier = context.items.map(({ message }) => message);
    if (later.length * 2 < LOOKAHEAD || charsOf(earlier) < smallest) continue;

    const needs = needsIn(later, earlier);
    const suggested = suggestedMessages(context);
    const [missed, missedByMasking] = [suggested, maskedTo(charsOf(suggested), earlier)]
      .map(joined)
      .map((text) => needs.filter((need) => !text.includes(need)).length);
    yield { needs: needs.length, missed, missedByMasking, before: charsOf(earlier), after: charsOf(suggested) };
    cut += spacing - 1;
  }
}

export function describeScores(scores) {
  if (scores.length === 0) return 'no context is long enough to cut';
  const total = (field) => sumOf(scores, (score) => score[field]);
  const [missed, masking] = [total('missed'), total('missedByMasking')];
  const size = Math.round((100 * total('after')) / total('before'));
  const lead = (masking / Math.max(missed, 1)).toFixed(1);
  return `${scores.length} cuts to ${size}%: of ${total('needs')} needs it misses ${missed}, and masking ${masking} (${lead}×)`;
}
