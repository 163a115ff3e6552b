import fc from 'fast-check';
import { expect, test } from 'vitest';
import { historyOf } from '../src/core/change/history.ts';
import { failedChangesOf } from '../src/core/change/failed-changes.ts';
import { atomsOf } from '../src/core/context/atoms.ts';
import { blockInfos, originalsOf } from '../src/core/context/blocks.ts';
import { messageKey } from '../src/core/midcompact/message-key.ts';
import { Refusal } from '../src/core/phrase.ts';
import { sessionOf } from '../src/core/session/session.ts';
import {
  apply,
  brokenPairs,
  commitOf,
  contextOf,
  messagesOf,
  piMessages,
  plain,
  plan,
  play,
  scriptOf,
  steps,
  WORK,
} from './support/random-session.js';
import { Script } from './support/script.js';

const choose = (items, n) => items[n % items.length];

const CHANGES = {
  commit: (script, n) => {
    const atoms = atomsOf(contextOf(script).items);
    const first = n % atoms.length;
    let last = first;
    while (last - first < (n >> 4) % 5 && atoms[last + 1] && !atoms[last + 1].protection) last++;
    return commitOf(script, [[atoms[first].items[0].id, atoms[last].items[0].id]]);
  },
  deletion: (script, n) => {
    const entryId = choose(contextOf(script).items, n).id;
    return commitOf(
      script,
      [],
      [n % 3 ? { kind: 'entry', entryId } : { kind: 'content_block', entryId, blockIndex: n % 2 }],
      'critical_overflow',
    );
  },
  restore: (script, n) => ({ kind: 'restore', blockId: blockId(script, n) }),
  reword: (script, n) => ({ kind: 'reword', blockId: blockId(script, n), topic: '', summary: `reworded ${n}` }),
  merge: (script, n) => ({
    kind: 'merge',
    blockIds: [blockId(script, n), blockId(script, n + 1)],
    topic: '',
    summary: 'merged',
  }),
  mend: (script, n) => ({ kind: 'mend', blockIds: [blockId(script, n)] }),
  undo: (script) => ({ kind: 'undo', entryId: historyOf(contextOf(script))[0]?.entryId ?? '' }),
};
const blockId = (script, n) => choose(contextOf(script).state?.blocks ?? [], n)?.id ?? 'c0001';
const HISTORY = [
  ...Array(6).fill('commit'),
  ...Object.keys(CHANGES),
  'deletion',
  'user',
  'tools',
  'reply',
  'branch',
  'compaction',
];

/** Plays work and changes, and calls `check` on each change that is accepted. */
function live(work, history, check) {
  const script = scriptOf(work);
  for (const [name, n] of history) {
    if (!CHANGES[name]) play(script, [[name, n]]);
    else if (contextOf(script).items.length > 0) {
      const earlier = script.entries.slice();
      try {
        const change = CHANGES[name](script, n);
        const planned = apply(script, change);
        check({ script, earlier, planned, change });
      } catch (error) {
        if (!(error instanceof Refusal) || script.entries.length > earlier.length) throw error;
      }
    }
  }
  return script;
}

test('after any history the preview is what Pi builds, each summary is there once, and every prefix is valid', () => {
  const accepted = new Set();
  const property = fc.property(steps(WORK), steps(HISTORY, 30), (work, history) => {
    live(work, history, ({ script, earlier, planned, change }) => {
      accepted.add(change.kind);
      const sent = piMessages(script.entries);
      expect(messagesOf(planned.contexts.after)).toEqual(sent);
      for (const { id, standing } of blockInfos(planned.contexts.after)) {
        expect(JSON.stringify(sent).split(`[Midcompact summary ${id}`).length - 1).toBe(standing === 'applied' ? 1 : 0);
      }
      const faults = brokenPairs(piMessages(earlier));
      if (change.kind === 'commit') expect(faults.dangling).toEqual(expect.arrayContaining(brokenPairs(sent).dangling));
      for (let length = earlier.length + 1; length <= script.entries.length; length++) {
        expect(brokenPairs(piMessages(script.entries.slice(0, length))).orphans).toEqual([]);
      }
    });
  });
  fc.assert(property, { seed: 3, numRuns: 150 });
  expect([...accepted].sort()).toEqual(['commit', 'mend', 'merge', 'restore', 'reword', 'undo']);
});

test('restoring everything gives the context that there would have been without Coppice', () => {
  const property = fc.property(steps(WORK), steps(HISTORY, 30), (work, history) => {
    const script = live(work, history, () => {});
    for (const { id, standing } of blockInfos(contextOf(script)))
      if (standing !== 'compacted') apply(script, { kind: 'restore', blockId: id });
    const untouched = piMessages(
      script.entries.map((entry) => (entry.type === 'context_edit' ? { ...entry, type: 'custom' } : entry)),
    );
    if (JSON.stringify(piMessages(script.entries)) !== JSON.stringify(untouched)) {
      apply(script, { kind: 'undelete', entryIds: script.entries.map(({ id }) => id) });
    }
    expect(piMessages(script.entries)).toEqual(untouched);
  });
  fc.assert(property, { seed: 4, numRuns: 150 });
});

test('a change cut short after any line can be finished or taken back, even after more work', () => {
  let cuts = 0;
  const property = fc.property(steps(WORK, 24), steps(HISTORY, 12), fc.boolean(), (work, history, goesOn) => {
    live(work, history, ({ script, earlier, planned }) => {
      for (let lines = 1; lines < planned.entries.length - 1; lines++) {
        for (const [kind, expected] of [
          ['redo', script.entries],
          ['revert', earlier],
        ]) {
          const cut = Object.assign(new Script(), { entries: script.entries.slice(0, earlier.length + lines) });
          cut.leaf = cut.entries.at(-1).id;
          if (goesOn) cut.add({ type: 'thinking_level_change', thinkingLevel: 'high' });
          const [failed] = failedChangesOf(sessionOf(cut.entries).skeleton);
          expect(failed.kind).toBe('unfinished');
          apply(cut, { kind, batch: failed.batch.id });
          expect(piMessages(cut.entries)).toEqual(piMessages(expected));
          expect(failedChangesOf(sessionOf(cut.entries).skeleton).filter(({ kind }) => kind === 'unfinished')).toEqual(
            [],
          );
          cuts++;
        }
      }
    });
  });
  fc.assert(property, { seed: 5, numRuns: 60 });
  expect(cuts).toBeGreaterThan(100);
});

function threeTurns() {
  const script = new Script();
  const turns = ['a', 'b', 'c'].map((name) => ({
    user: script.user(`ask ${name}`),
    ...script.tool('read', { path: name }, `output ${name}`),
    reply: script.assistant(`done ${name}`),
  }));
  return { script, turns };
}
const sentText = (script) => JSON.stringify(piMessages(script.entries));

test('a commit is edits, then a state keyed on the stored messages, then a label', () => {
  const {
    script,
    turns: [a],
  } = threeTurns();
  const stored = plain(script.entries.slice(1, 4));
  const { entries } = apply(script, commitOf(script, [[a.call, a.reply]]));

  expect(entries.map(({ type, customType }) => customType ?? type)).toEqual([
    ...Array(3).fill('context_edit'),
    'midcompact-state',
    'label',
  ]);
  expect(entries.slice(1).map(({ parentId }) => parentId)).toEqual(entries.slice(0, -1).map(({ id }) => id));
  expect(entries[4].targetId).toBe(entries[3].id);
  const [block] = entries[3].data.blocks;
  expect(block).toMatchObject({
    id: 'c0001',
    entryIds: stored.map(({ id }) => id),
    messageKeys: stored.map(({ message }) => messageKey(message)),
  });
  expect(originalsOf(contextOf(script).session, block)).toEqual(stored.map(({ message }) => message));
});

test('a commit keeps the work done since its anchor, and is local to its branch', () => {
  const {
    script,
    turns: [a, b],
  } = threeTurns();
  apply(script, { ...commitOf(script, [[a.call, a.reply]]), anchor: b.reply });
  expect(sentText(script)).toContain('done c');
  expect(sentText(script)).not.toContain('output a');
  apply(script, { kind: 'resume', entryId: b.reply });
  expect(sentText(script)).toContain('output a');
});

test('a draft sent to Pi is committed under its anchor, without the planning talk', () => {
  const {
    script,
    turns: [a, , c],
  } = threeTurns();
  const change = commitOf(script, [[a.call, a.reply]]);
  const [transaction, draft] = apply(script, { kind: 'send', anchor: change.anchor, ranges: change.ranges }).entries;
  expect(transaction).toMatchObject({ parentId: c.reply, data: { version: 1, anchorEntryId: c.reply } });
  expect(draft.data).toMatchObject({
    transactionId: transaction.data.id,
    revision: 1,
    ranges: [{ id: 'd1', startRef: 'a0002', endRef: 'a0003', startIndex: 1, endIndex: 2 }],
  });
  expect(plan(script, change).entries[0].parentId).toBe(c.reply);

  script.user('Is this plan too deep?');
  script.tool('midcompact', { action: 'plan' }, 'the plan');
  const { entries } = apply(script, change);
  expect(entries[0].parentId).toBe(c.reply);
  expect(entries.at(-2).data.lastCommit.transactionId).toBe(transaction.data.id);
  expect(sentText(script)).not.toContain('too deep');
});

test('a block that Pi’s compaction cut through is shown as unmatched, and can be mended', () => {
  const {
    script,
    turns: [a, b],
  } = threeTurns();
  const held = script.entries.slice(0, 8);
  const block = {
    id: 'c0007',
    summary: 'A and B',
    entryIds: held.map(({ id }) => id),
    messageKeys: held.map(({ message }) => messageKey(message)),
    theirs: 1,
  };
  script.custom('midcompact-state', { version: 1, createdAt: '', blocks: [block], alsoTheirs: 2 });
  expect(blockInfos(contextOf(script))[0].standing).toBe('extension-only');
  script.compaction('all before b', b.user);
  expect(blockInfos(contextOf(script))[0].standing).toBe('unmatched');

  apply(script, { kind: 'mend', blockIds: ['c0007'] });
  expect(blockInfos(contextOf(script))[0].standing).toBe('applied');
  expect(sentText(script)).toContain('A and B');
  expect(sentText(script)).not.toContain('output b');
  expect(contextOf(script).state).toMatchObject({
    alsoTheirs: 2,
    blocks: [{ theirs: 1, entryIds: expect.arrayContaining([a.user]) }],
  });
});

test('a commit that a running Pi went on without is left behind, until it is applied again', () => {
  const {
    script,
    turns: [a, , c],
  } = threeTurns();
  apply(script, { kind: 'label', entryId: a.user, label: 'start' });
  apply(script, commitOf(script, [[a.call, a.reply]]));
  expect(failedChangesOf(sessionOf(script.entries).skeleton)).toEqual([]);
  script.leaf = c.reply;
  script.user('from the Pi that never saw it');

  const [{ kind, batch }] = failedChangesOf(sessionOf(script.entries).skeleton);
  expect(kind).toBe('left-behind');
  apply(script, { kind: 'redo', batch: batch.id });
  expect(sentText(script)).toContain('never saw it');
  expect(sentText(script)).not.toContain('output a');
  expect(failedChangesOf(sessionOf(script.entries).skeleton)).toEqual([]);
});

test('restoring a deletion does not bring back what another program had taken out', () => {
  const {
    script,
    turns: [a],
  } = threeTurns();
  script.add({
    type: 'context_edit',
    targetId: a.reply,
    replacement: { content: [{ type: 'text', text: 'redacted' }] },
  });
  apply(script, commitOf(script, [], [{ kind: 'entry', entryId: a.reply }]));
  apply(script, { kind: 'undelete', entryIds: [a.reply] });
  expect(sentText(script)).toContain('redacted');
  expect(sentText(script)).not.toContain('done a');
});
