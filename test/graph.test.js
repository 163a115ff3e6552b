import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { TokenEstimator } from '../src/core/context/sizes.ts';
import { moveTo, partingOf } from '../src/core/graph/branches.ts';
import { chaptersOf, labelledIn } from '../src/core/graph/chapters.ts';
import { FILTERS, shownBy } from '../src/core/graph/filter.ts';
import { graphOf, Trait } from '../src/core/graph/graph.ts';
import { mapOf } from '../src/core/graph/map.ts';
import { lineTo, nextSegment, outlineOf, previousSegment } from '../src/core/graph/outline.ts';
import { previewAt } from '../src/core/graph/preview.ts';
import { PASSING, Span, spansByRow, spansOn } from '../src/core/graph/spans.ts';
import { branchesOf, turnsOf, weightsOf } from '../src/core/graph/turns.ts';
import { sessionOf } from '../src/core/session/session.ts';
import { packSkeleton, unpackSkeleton } from '../src/core/session/skeleton.ts';
import { pathTo } from '../src/core/session/tree.ts';
import { Script } from './support/script.js';

function view(script, { filter = 'default', folded } = {}, pendingNodes = []) {
  const session = sessionOf(script.entries);
  const graph = graphOf(session.skeleton, pendingNodes);
  const outline = filter === 'turns' ? turnsOf(graph) : outlineOf(graph, shownBy(graph, filter), folded);
  const rows = Array.from(outline.node.subarray(0, outline.rows), (node, row) => {
    const text = node < session.skeleton.count ? previewAt(session, node).text : 'pending';
    return ' '.repeat(outline.lane[row]) + text;
  });
  return { session, outline, rows };
}

function forked() {
  const script = new Script();
  script.user('start');
  const fork = script.assistant('fork');
  script.user('old');
  script.assistant('old reply');
  script.user('old again');
  script.leaf = fork;
  script.user('new');
  script.assistant('new reply');
  return script;
}

function plan(script, id) {
  const anchor = script.leaf;
  const start = script.custom('midcompact-transaction', { version: 1, id, anchorEntryId: anchor, startedAt: '' });
  return { anchor, start };
}

describe('the outline', () => {
  test('keeps Pi’s branch in the first lane, even when another is longer', () => {
    expect(view(forked()).rows).toEqual(['start', 'fork', ' old', ' old reply', ' old again', 'new', 'new reply']);
  });

  test('has Pi’s five filters', () => {
    const script = new Script();
    script.add({ type: 'thinking_level_change', thinkingLevel: 'high' });
    script.user('ask');
    script.tool('read', { path: 'a.ts' }, 'contents');
    script.add({ type: 'label', targetId: script.assistant('answer'), label: 'good' });
    expect(FILTERS.map((filter) => view(script, { filter }).rows)).toEqual([
      ['ask', 'a.ts', 'answer'],
      ['ask', 'answer'],
      ['ask'],
      ['answer'],
      ['', 'ask', 'read a.ts', 'a.ts', 'answer', ''],
    ]);
  });

  test('lets a folded row stand for what it hides', () => {
    const { rows, outline } = view(forked(), { folded: new Set([2]) });
    expect(rows).toEqual(['start', 'fork', ' old', 'new', 'new reply']);
    expect(outline.rowOf[4]).toBe(2);
  });

  test('jumps between segments', () => {
    const { outline } = view(forked());
    expect([0, 2, 5].map((row) => nextSegment(outline, row))).toEqual([2, 4, 6]);
    expect([6, 5, 4, 2].map((row) => previousSegment(outline, row))).toEqual([5, 0, 2, 0]);
  });

  test('hangs a pending node beside the last entry, not after it', () => {
    expect(view(forked(), {}, [6]).rows.slice(-2)).toEqual(['new reply', ' pending']);
  });

  test('tells committed, abandoned and open plans apart', () => {
    const script = new Script();
    script.user('work');
    script.leaf = plan(script, 'tx-1').anchor;
    script.custom('midcompact-state', { version: 1, createdAt: '', blocks: [], lastCommit: { transactionId: 'tx-1' } });
    script.leaf = plan(script, 'tx-2').anchor;
    script.user('more work');
    plan(script, 'tx-3');
    const { plans, traits } = view(script).outline.graph;
    expect([...plans.values()]).toEqual(['committed', 'abandoned', 'open']);
    expect([...traits].map((trait) => Boolean(trait & Trait.anchor))).toEqual([true, false, true, false, true, false]);
  });

  test('stays narrow with 1,000 nested branch points on a deep chain', () => {
    const script = new Script();
    for (let turn = 0; turn < 30_000; turn++) {
      const fork = script.user('on');
      if (turn % 30 > 0) continue;
      script.assistant('aside');
      script.leaf = fork;
    }
    script.leaf = script.entries[0].id;
    script.user('start over');
    const { outline } = view(script);
    expect([outline.rows, Math.max(...outline.lane), mapOf(turnsOf(outline.graph)).runs.size]).toEqual([
      31_001, 2, 1002,
    ]);
  });

  test('of a growing session equals one made from nothing, and mostly keeps what it had', () => {
    const LINES = [
      (script) => script.user('u'),
      (script) => script.assistant('a'),
      (script) => script.tool('read', {}, 'r'),
      (script) => script.custom('x', {}),
      (script) => script.add({ type: 'model_change', provider: 'p', modelId: 'm' }),
      (script) => script.add({ type: 'context_compaction', deletedTargets: [] }),
      (script) => script.add({ type: 'custom', customType: 'midcompact-state', data: { blocks: [] }, coppice: STAMP }),
      (script, id) => script.add({ type: 'label', targetId: id, label: 'l' }),
      (script, id) => script.add({ type: 'label', targetId: id }),
      (script, id) => script.compaction('c', id),
      (script) => plan(script, 'tx'),
      (script, id) => (script.leaf = id),
      (script, id) => (script.leaf = id.endsWith('1') ? null : script.leaf),
    ];
    const STAMP = { version: 1, batch: 'b', step: 0, steps: 1 };
    const step = fc.record({ line: fc.nat(LINES.length - 1), of: fc.nat(), looks: fc.boolean(), draft: fc.nat(9) });
    const counts = { looks: 0, kept: 0 };
    const check = (steps) => {
      const script = new Script();
      script.custom('x', {});
      let turns;
      for (const { line, of, looks, draft } of steps) {
        LINES[line](script, script.entries[of % script.entries.length].id);
        if (!looks) continue;
        const earlier = turns?.graph.skeleton;
        const skeleton = unpackSkeleton(packSkeleton(sessionOf(script.entries).skeleton, earlier?.count), earlier);
        const pending = draft === 0 ? [of % skeleton.count] : [];
        turns = turnsOf(graphOf(skeleton, pending, turns?.graph), turns);
        expect({ ...turns, graph: { ...turns.graph, kept: 0 } }).toEqual(turnsOf(graphOf(skeleton, pending)));
        counts.looks++;
        if (turns.graph.kept > 0) counts.kept++;
      }
    };
    fc.assert(fc.property(fc.array(step, { maxLength: 60, size: 'max' }), check), { seed: 1, numRuns: 300 });
    expect(counts.kept / counts.looks).toBeGreaterThan(0.4);
  });

  test('joins every row to its parent by an unbroken line, in any forest', () => {
    const step = fc.record({ parent: fc.integer({ min: -8, max: 60 }), kind: fc.nat(2) });
    const check = (steps, filter, leaf) => {
      const script = new Script();
      for (const { parent, kind } of steps) {
        // A parent may be missing, may come later, or may close a cycle.
        if (parent < 40)
          script.leaf = parent < -6 ? null : parent < 0 ? script.leaf : `e${`${parent}`.padStart(7, '0')}`;
        [() => script.user('u'), () => script.assistant('a'), () => script.custom('x', {})][kind]();
      }
      const { session, outline } = view(script, { filter });
      const { rows, node, parentRow, lane, below, rowOf } = outline;
      const wanted = new Int32Array(rows);
      for (let row = 0; row < rows; row++) {
        const above = parentRow[row];
        expect([rowOf[node[row]], above]).toEqual([row, rowOf[session.skeleton.parent[node[row]]] ?? -1]);
        expect(above).toBeLessThan(row);
        for (let at = above; above >= 0 && at < row; at++) {
          wanted[at] |= 1 << lane[above];
          if (at > above) expect(lane[at]).toBeGreaterThan(lane[above]);
        }
      }
      expect(below.subarray(0, rows)).toEqual(wanted);
      if (filter === 'all') expect(rows).toBe(steps.length);

      const end = leaf % steps.length;
      const onPath = [...pathTo(session.skeleton, end)].map((entry) => rowOf[entry]).filter((row) => row >= 0);
      expect(lineTo(outline, end).filter(Boolean)).toHaveLength(onPath.length && onPath.at(-1) - onPath[0]);
    };
    const steps = fc.array(step, { minLength: 1, maxLength: 50, size: 'max' });
    fc.assert(fc.property(steps, fc.constantFrom('turns', 'default', 'user-only', 'all'), fc.nat(), check), {
      seed: 4,
    });
  });
});

describe('turns', () => {
  const turns = (script) => view(script, { filter: 'turns' });

  test('hold a prompt with all that follows it, and count their calls and cost', () => {
    const script = forked();
    script.exchange(
      [
        ['read', { path: 'a' }, 'x'],
        ['read', { path: 'b' }, 'y'],
      ],
      [],
      { usage: { cost: { total: 0.5 } } },
    );
    const { rows, outline } = turns(script);
    expect(rows).toEqual(['start', ' old', ' old again', 'new']);
    expect([outline.last[3], outline.calls[3], outline.cost[3], [...outline.next]]).toEqual([
      9,
      2,
      0.5,
      [3, 2, -1, -1],
    ]);
  });

  test.each([
    ['a resume', { type: 'custom', customType: 'coppice-marker', data: { version: 1 } }],
    ['a label', { type: 'label', targetId: 'e0000001', label: 'x' }],
    ['a name', { type: 'session_info', name: 'x' }],
    ['a change of model', { type: 'model_change', modelId: 'x' }],
    ['a size', { type: 'message', message: { role: 'assistant', content: [], coppice: { version: 1 } } }],
  ])('%s makes no branch until something is said there', (_, line) => {
    const script = new Script();
    script.user('one');
    const end = script.assistant('reply');
    script.user('two');
    script.leaf = end;
    script.add(line);
    expect(branchesOf(turns(script).outline)).toHaveLength(1);
    script.user('three');
    expect(branchesOf(turns(script).outline)).toHaveLength(2);
  });

  test('part where Pi resumes in their midst', () => {
    const script = new Script();
    script.user('one');
    const [result] = script.tool('read', { path: 'a' }, 'x').results;
    script.assistant('left behind');
    script.leaf = result;
    script.custom('coppice-marker', { version: 1 });
    const { rows, outline } = turns(script);
    expect([rows, outline.rowOf[4]]).toEqual([['one', 'left behind'], 0]);
  });

  test('weigh nothing for the model once a compaction has replaced them', () => {
    const script = new Script();
    script.user('x'.repeat(4000));
    script.compaction('Summary', script.user('y'.repeat(4000)));
    const { session, outline } = turns(script);
    const path = pathTo(session.skeleton, script.entries.length - 1);
    const { stored, sent } = weightsOf(outline, path, new TokenEstimator(session.skeleton, path, 'pi'));
    expect([stored[0], sent[0], sent[1]].map(Math.round)).toEqual([1000, 0, 1000]);
  });

  test('fall into chapters at long pauses, labels and compactions', () => {
    const script = new Script();
    const turn = (minutes) => {
      script.clock += minutes * 60_000;
      const prompt = script.user('on');
      script.assistant('ok');
      return prompt;
    };
    for (const minutes of [0, 10, 10, 90]) turn(minutes);
    const labelled = turn(0);
    script.compaction('Summary', labelled);
    script.clock += 600 * 60_000;
    turn(0);
    script.add({ type: 'label', targetId: labelled, label: 'here' });
    script.add({ type: 'label', targetId: script.custom('coppice-marker'), label: 'undone · 34k → 90k tokens' });
    expect(labelledIn(turns(script).outline).size).toBe(1);
    const chapters = [...chaptersOf(turns(script).outline)].map(
      ([row, { number, cause }]) => `${row} ${number} ${cause}`,
    );
    expect(chapters).toEqual(['0 1 branch', '3 2 pause', '4 3 label', '6 4 compaction']);
  });

  test('are covered by the spans of their entries, which pass a side branch by', () => {
    const { session, outline } = turns(forked());
    const path = pathTo(session.skeleton, 6);
    const omissions = { blocks: [{ entries: [1, 5] }], changed: [{ entry: 6, omitted: false, trimmed: true }] };
    const drafts = [{ anchor: 'e0000002', ranges: [{ start: 'e0000001', end: 'e0000001' }] }];
    const spans = spansOn(session.skeleton, { path, cut: 0, omissions, drafts });
    const passing = Span.block | PASSING;
    expect([...spansByRow(outline, path, spans)]).toEqual([
      Span.block | Span.draft | Span.anchor,
      passing,
      passing,
      Span.block | Span.trim,
    ]);
  });
});

test('on the map, length follows work and overlapping branches get tracks of their own', () => {
  const script = new Script();
  const root = script.user('start');
  for (const words of [4000, 8000, 16_000]) {
    script.leaf = root;
    script.assistant('word'.repeat(words));
  }
  const runs = [...mapOf(view(script, { filter: 'turns' }).outline).runs.values()];
  expect(runs.map(({ to }) => Math.round(to * 100))).toEqual([100, 25, 50]);
  expect(runs.map(({ track }) => track).sort()).toEqual([0, 1, 2]);
});

test('two branches part after their last shared entry', () => {
  const { shared, sides } = partingOf(sessionOf(forked().entries).skeleton, 4, 6);
  expect([shared, ...sides.map((side) => [...side])]).toEqual([1, [2, 3, 4], [5, 6]]);
});

test('a move knows what it leaves, and when it changes nothing', () => {
  const script = forked();
  script.add({ type: 'session_info', name: 'Named' });
  const { skeleton } = sessionOf(script.entries);
  expect(moveTo(skeleton, 6)).toMatchObject({ isIdle: true, left: [] });
  expect(moveTo(skeleton, 4)).toMatchObject({ isIdle: false, isBefore: true, left: [5, 6] });
  script.tool('read', { path: 'a' }, 'x');
  expect([8, 9].map((entry) => moveTo(sessionOf(script.entries).skeleton, entry).cutsCall)).toEqual([true, false]);
});
