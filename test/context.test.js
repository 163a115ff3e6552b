import fc from 'fast-check';
import { afterAll, describe, expect, test } from 'vitest';
import { atomsOf } from '../src/core/context/atoms.ts';
import { contextAt } from '../src/core/context/context.ts';
import { fnv1a64, messageKey } from '../src/core/midcompact/message-key.ts';
import { sessionOf } from '../src/core/session/session.ts';
import { Home } from './support/home.js';
import { oracle } from './support/pi.js';
import { ANYTHING, contextOf, messagesOf, piMessages, plain, scriptOf, steps } from './support/random-session.js';
import { Script } from './support/script.js';

const home = new Home();
afterAll(() => home.remove());

test('the context equals Pi’s at every entry of generated trees', () => {
  const property = fc.property(steps(ANYTHING, 60), (played) => {
    const { entries } = scriptOf(played);
    const session = sessionOf(entries);
    entries.forEach(({ id }, at) => expect(messagesOf(contextAt(session, at))).toEqual(piMessages(entries, id)));
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test.each([1, 2])('a version %i file reads as Pi migrates it, and is left as it was', (version) => {
  const script = new Script({ version: version === 1 ? undefined : 2 });
  script.user('dropped');
  const kept = script.user('kept');
  script.message({ role: 'hookMessage', customType: 'hook', content: 'from a hook', display: true });
  script.compaction('earlier work', kept);
  script.assistant('after');
  if (version === 1) {
    script.entries = script.entries.map(({ id, parentId, firstKeptEntryId, ...rest }) =>
      firstKeptEntryId ? { ...rest, firstKeptEntryIndex: 2 } : rest,
    );
  }
  const migrated = plain([script.header, ...script.entries]);
  oracle.migrateSessionEntries(migrated);

  const { messages } = home.json('context', home.save(script));
  expect(messages).toEqual(piMessages(migrated.slice(1)));
  expect(messages.map(({ role }) => role)).toEqual(['compactionSummary', 'user', 'custom', 'assistant']);
});

describe('message keys', () => {
  test('the hash is FNV-1a', () => {
    const byDefinition = (text) =>
      [...Buffer.from(text)].reduce(
        (hash, byte) => BigInt.asUintN(64, (hash ^ BigInt(byte)) * 1099511628211n),
        14695981039346656037n,
      );
    fc.assert(
      fc.property(
        fc.string({ unit: 'binary', maxLength: 300 }),
        (text) => BigInt(`0x${fnv1a64(text)}`) === byDefinition(text),
      ),
      { seed: 2 },
    );
  });

  test('key order does not matter, integer keys come first, and __proto__ is lost', () => {
    const message = JSON.parse('{"role":"user","content":{"b":1,"10":2,"9":3,"__proto__":4,"a":5}}');
    expect(messageKey(message)).toBe(`user:0:${fnv1a64('{"content":{"9":3,"10":2,"a":5,"b":1},"role":"user"}')}`);
  });
});

describe('pi-midcompact’s blocks', () => {
  function withBlocks(...runs) {
    const script = new Script();
    for (const text of ['one', 'two', 'three', 'four']) script.user(text);
    const blocks = runs.map((run, at) => ({
      id: `c000${at + 1}`,
      summary: `S${at + 1}`,
      entryIds: run.map((index) => script.entries[index].id),
      messageKeys: run.map((index) => messageKey(script.entries[index].message)),
    }));
    script.custom('midcompact-state', { version: 1, createdAt: '', blocks });
    return script;
  }
  const texts = (script) =>
    messagesOf(contextOf(script)).map(({ content }) => content[0].text ?? content.split('\n')[1]);

  test('replace their run', () => expect(texts(withBlocks([1, 2]))).toEqual(['one', 'S1', 'four']));
  test('are skipped if they do not match', () =>
    expect(texts(withBlocks([0, 2], [3]))).toEqual(['one', 'two', 'three', 'S2']));
  test('are all skipped if two overlap', () =>
    expect(texts(withBlocks([0, 1], [1, 2], [3]))).toEqual(['one', 'two', 'three', 'four']));
  test('come from the latest state that is well formed', () => {
    const script = withBlocks([1, 2]);
    script.custom('midcompact-state', { version: 1, createdAt: '', blocks: [{ id: 'c0009' }] });
    expect(texts(script)).toEqual(['one', 'S1', 'four']);
  });
});

test('every message is in one atom, and the unsafe ones are protected', () => {
  const script = new Script();
  script.message({ role: 'system', content: 'prompt' });
  script.user('task');
  script.exchange([
    ['read', {}, 'a'],
    ['read', {}, 'b'],
  ]);
  script.exchange([
    ['read', {}, 'a'],
    ['read', {}],
  ]);
  script.bash('ls', '');
  script.message({ role: 'toolResult', toolCallId: 'gone', toolName: 'read', content: [] });
  script.add({ type: 'custom_message', customType: 'x', content: 'y' });
  const edited = script.assistant('before');
  script.add({ type: 'context_edit', targetId: edited, replacement: { content: 'after' } });
  for (let times = 0; times < 2; times++) {
    script.assistant([{ type: 'toolCall', id: 'same', name: 'read', arguments: {} }]);
    script.message({ role: 'toolResult', toolCallId: 'same', toolName: 'read', content: [] });
  }

  expect(
    atomsOf(contextOf(script).items).map(({ ref, kind, items, protection }) => [ref, kind, items.length, protection]),
  ).toEqual([
    ['a0001', 'other', 1, 'other'],
    ['a0002', 'user', 1, undefined],
    ['a0003', 'tool_exchange', 3, undefined],
    ['a0004', 'tool_exchange', 2, 'unanswered'],
    ['a0005', 'bash', 1, undefined],
    ['a0006', 'orphan_tool_result', 1, 'orphan'],
    ['a0007', 'custom', 1, 'custom'],
    ['a0008', 'assistant', 1, 'edited'],
    ['a0009', 'tool_exchange', 2, undefined],
    ['a0010', 'tool_exchange', 2, undefined],
  ]);
});
