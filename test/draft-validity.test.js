import fc from 'fast-check';
import { expect, test } from 'vitest';
import { obeys } from '../src/core/agents/agents.ts';
import { isEmptyPlan } from '../src/core/change/change.ts';
import { analysisOf } from '../src/core/context/analysis.ts';
import { sparing } from '../src/core/deletion/fit.ts';
import { partsOf } from '../src/core/deletion/parts.ts';
import { Picker } from '../src/core/deletion/picker.ts';
import { keyOfTarget } from '../src/core/deletion/target.ts';
import { alignedRows } from '../src/core/draft/aligned.ts';
import * as choices from '../src/core/draft/choices.ts';
import { cutLines, keepLines, keepOnly } from '../src/core/draft/edit-lines.ts';
import { cover, keep, moveEdge, pin } from '../src/core/draft/edit-ranges.ts';
import { fitPlan, fitRanges } from '../src/core/draft/fit.ts';
import { outlookOf } from '../src/core/draft/outlook.ts';
import { blankDraft } from '../src/core/draft/sync.ts';
import { atomSlot } from '../src/core/draft/timeline.ts';
import { format } from '../src/core/phrase.ts';
import { Suggester } from '../src/core/suggest/suggester.ts';
import { joinCuts } from '../src/core/trim/cuts.ts';
import { textsOf } from '../src/core/trim/texts.ts';
import { brokenPairs, contextOf, messagesOf, plan, play, scriptOf, steps, WORK } from './support/random-session.js';
import { Script } from './support/script.js';
import { addWork, sessionAfter, textIn } from './support/work.js';

const pick = (list, n) => list[n % list.length];
const entry = (entryId) => ({ kind: 'entry', entryId });
const targetsIn = (context, mode) => {
  const picker = new Picker(context, mode);
  return picker.rows.flatMap((row) => partsOf(row).map((piece) => picker.targetOf(piece)));
};
const textsIn = ({ items }) =>
  items.flatMap(({ id, message }) => textsOf(message).map((text) => ({ ...text, entryId: id })));

function onRanges(edit) {
  return (draft, context, a, b) => {
    const { atoms, positions } = analysisOf(context);
    const slots = atoms.map(atomSlot);
    const { placed, stranded } = fitRanges(draft.ranges, slots, positions, (id) => context.session.find(id));
    const first = a % slots.length;
    const last = Math.min(first + (b % 5), slots.length - 1);
    const edited = edit(placed, slots, first, last, () => crypto.randomUUID());
    const written = edited.map((range) => ({ ...range, summary: range.summary || `words ${a}` }));
    return { ...draft, ranges: [...pin(written, slots), ...stranded] };
  };
}

function onLines(edit) {
  return (draft, context, a, b) => {
    const text = pick(textsIn(context), a);
    if (!text) return draft;
    const count = text.text.split('\n').length;
    const from = (b % count) + 1;
    return edit(draft, text, { from, to: Math.min(from + (a % 9), count) });
  };
}

/** None of these asks first whether it is allowed. */
const EDITS = {
  summarise: onRanges(cover),
  hole: onRanges(keep),
  move: onRanges((ranges, slots, first, last) =>
    moveEdge(ranges, slots, pick(ranges, last)?.key, last % 2 ? 'first' : 'last', first),
  ),
  keep: (draft, { items }, a) => choices.keepEntries(draft, new Set([pick(items, a).id])),
  deleteEntries: (draft, { items }, a, b) =>
    choices.deleteTargets(
      draft,
      items.slice(a % items.length, (a % items.length) + (b % 12)).map(({ id }) => entry(id)),
    ),
  deleteParts: (draft, context, a, b) =>
    choices.deleteTargets(
      draft,
      targetsIn(context, draft.mode).filter((_, at) => (at + a) % ((b % 3) + 1) === 0),
    ),
  spare(draft, context, a) {
    const target = pick(targetsIn(context, draft.mode), a);
    const spared = choices.withSpared(draft, sparing(context, draft.deletions, draft.mode, [target]));
    const gone = fitPlan(context, choices.planOf(spared)).gone.map(keyOfTarget);
    expect(gone).not.toContain(target.entryId);
    expect(gone).not.toContain(keyOfTarget(target));
    return spared;
  },
  cutLines: onLines(cutLines),
  keepLines: onLines(keepLines),
  keepOnly: onLines(keepOnly),
  mode: (draft) => ({ ...draft, mode: draft.mode === 'standard' ? 'critical_overflow' : 'standard' }),
  suggest(draft, context, a) {
    const suggester = new Suggester(context, { mode: draft.mode, verbatim: a % 5 === 0 });
    const own = choices.choicesIn(draft);
    const suggested = choices.withSuggestion(draft, suggester.plan(suggester.sizeAt((a % 10) / 10), own), format);
    expect(choices.choicesIn(suggested)).toEqual(own);
    return suggested;
  },
};
const UNDERNEATH = ['compaction', 'edit', 'tools', 'user'];

test.each(['pi', 'atomic'])('after any edits, whatever %s does under it, a draft commits as measured', (agent) => {
  const edit = fc.tuple(fc.constantFrom(...Object.keys(EDITS), ...UNDERNEATH), fc.nat(999), fc.nat(999));
  let commits = 0;
  fc.assert(
    fc.property(steps(WORK, 24), fc.array(edit, { minLength: 4, maxLength: 14 }), (played, edits) => {
      const script = play(addWork(scriptOf(played.slice(0, 6)), 6), played.slice(6));
      let draft = blankDraft('draft', script.leaf);
      for (const [name, a, b] of edits) {
        if (EDITS[name]) draft = EDITS[name](draft, contextOf(script, agent), a, b);
        else play(script, [[name, a]]);

        const context = contextOf(script, agent);
        const wanted = choices.planOf({ ...draft, anchor: script.leaf });
        const fitted = fitPlan(context, wanted).plan;
        if (isEmptyPlan(fitted)) continue;
        const { after } = plan(script, fitted, agent).contexts;
        expect(outlookOf(context, wanted).after).toBe(analysisOf(after).size);
        const [was, is] = [context, after].map((side) =>
          brokenPairs(messagesOf(side)).orphans.map(({ toolCallId }) => toolCallId),
        );
        expect(was).toEqual(expect.arrayContaining(is));
        if (obeys(agent, 'ranges'))
          for (const { summary } of fitted.ranges) expect(textIn(after)).toContain(summary.trim());
        commits++;
      }
    }),
    { seed: 15, numRuns: Number(process.env.RUNS ?? 60) },
  );
  expect(commits).toBeGreaterThan(100);
});

function twoReads() {
  let reply;
  const script = sessionAfter((begun) => {
    const count = begun.entries.length;
    begun.exchange(['a', 'b'].map((name) => ['read', { path: `${name}.ts` }, `TEXT-${name}`]));
    reply = begun.entries[count].id;
  }, 8);
  const calls = [0, 1].map((blockIndex) => ({ kind: 'content_block', entryId: reply, blockIndex }));
  const left = (deletions) => {
    const wanted = choices.planOf({ ...blankDraft('draft', script.leaf), deletions });
    return textIn(plan(script, fitPlan(contextOf(script), wanted).plan).contexts.after).match(/TEXT-\w/g);
  };
  return { script, reply, calls, left };
}

test('all the calls of one reply can be deleted, and one of them spared again', () => {
  const { script, reply, calls, left } = twoReads();
  expect(left(calls)).toBeNull();
  const context = contextOf(script);
  const result = entry(context.items.findLast(({ message }) => JSON.stringify(message).includes('TEXT-b')).id);
  for (const deletions of [calls, [entry(reply)], [...calls, result]]) {
    for (const spared of [calls[1], result]) {
      expect(left(sparing(context, deletions, 'standard', [spared]).targets)).toEqual(['TEXT-b']);
    }
  }
});

test('a compaction through a range shrinks it, and the rest of the draft stays', () => {
  const script = new Script();
  script.user('The task');
  const ids = Array.from({ length: 10 }, (_, at) => script.tool('read', { path: `${at}.ts` }, `TEXT-${at}`));
  const range = (first, last, summary) => ({ start: ids[first].call, end: ids[last].call, topic: '', summary });
  const wanted = {
    kind: 'commit',
    ranges: [range(0, 0, 'All gone'), range(2, 4, 'Partly gone')],
    deletions: [entry(ids[1].call), entry(ids[5].call)],
    mode: 'standard',
  };
  script.compaction('Earlier', ids[3].call);
  expect(fitPlan(contextOf(script), { ...wanted, anchor: script.leaf }).plan).toMatchObject({
    ranges: [range(3, 4, 'Partly gone')],
    deletions: [entry(ids[5].call)],
  });
});

test('the aligned view accounts for every line once, in order and with its fate', () => {
  const cut = fc.tuple(fc.integer({ min: 1, max: 80 }), fc.nat(20));
  fc.assert(
    fc.property(fc.array(cut, { maxLength: 5 }), fc.array(fc.nat(100)), (spans, shown) => {
      const cuts = joinCuts(spans.map(([from, more]) => ({ from, to: from + more })));
      const rows = alignedRows(100, cuts, new Set(shown), 6);
      const lines = rows.filter(({ kind }) => kind === 'line');
      const goes = (line) => cuts.some(({ from, to }) => from <= line && line <= to);
      const hidden = rows.map((row) => (row.kind === 'fold' ? row.to - row.from + 1 : (row.hidden ?? 0)));
      expect(hidden.reduce((sum, count) => sum + count, lines.length)).toBe(100);
      expect(lines.map(({ from }) => from)).toEqual([...new Set(lines.map(({ from }) => from))].sort((a, b) => a - b));
      expect(lines.map(({ from }) => from)).toEqual(expect.arrayContaining(shown.filter(Boolean)));
      for (const row of rows) expect([goes(row.from), goes(row.to)]).toEqual([row.goes, row.goes]);
    }),
    { seed: 15 },
  );
});
