import fc from 'fast-check';
import { setImmediate } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { fourTurns } from '../../e2e/workbench.js';
import { usePages } from '../support/page.js';

const app = usePages();

const rangeOf = (key, start, end, summary = '') => ({ key, start, end, topic: '', summary, author: 'person' });
const add = (editor, range) => editor.edit((draft) => ({ ...draft, ranges: [...draft.ranges, range] }));
const summaries = (editor) => editor.draft.ranges.map(({ summary }) => summary);
const retype = (editor, key, change) =>
  editor.edit(
    (draft) => ({
      ...draft,
      ranges: draft.ranges.map((range) => (range.key === key ? { ...range, summary: change(range.summary) } : range)),
    }),
    key,
  );

/** Two pages on one draft, which has the range `cart`. */
async function twoPages(summary) {
  const { script, turns } = fourTurns();
  const file = app.home.save(script);
  const pages = [await app.page(), await app.page()];
  const [a, b] = (await Promise.all(pages.map((page) => page.open(file)))).map(({ editor }) => editor);
  add(a, rangeOf('cart', turns[0].read.call, turns[0].run.call, summary));
  await expect.poll(() => summaries(b)).toEqual([summary]);
  const stored = () => app.service.workspace.drafts.of(file);
  const agreed = async () => {
    await Promise.all([a, b].map(({ session }) => session.syncedDrafts.save()));
    await expect.poll(() => [a.draft, b.draft], { interval: 5 }).toEqual([stored()[0], stored()[0]]);
    return summaries(a);
  };
  return { a, b, pages, turns, stored, agreed };
}

test.each(['at its end', 'anywhere'])('what two pages type into one summary at once, %s, all stays', async (where) => {
  const { a, b, agreed } = await twoPages('');
  const keystroke = fc.record({ isA: fc.boolean(), at: fc.nat(), ticks: fc.nat(3) });
  await fc.assert(
    fc.asyncProperty(fc.array(keystroke, { minLength: 1, maxLength: 30 }), async (keystrokes) => {
      retype(a, 'cart', () => '');
      await agreed();
      const typed = keystrokes.map((_, count) => String.fromCodePoint(0x1f600 + count));
      for (const [count, { isA, at, ticks }] of keystrokes.entries()) {
        const insert = (text) =>
          [...text].toSpliced(where === 'anywhere' ? at % ([...text].length + 1) : Infinity, 0, typed[count]).join('');
        retype(isA ? a : b, 'cart', insert);
        for (let tick = 0; tick < ticks; tick++) await setImmediate();
      }
      const kept = [...(await agreed())[0]].sort();
      // A stretch that both have changed in several places stays in both versions.
      expect(where === 'anywhere' ? [...new Set(kept)] : kept).toEqual(typed);
    }),
    { seed: 1, numRuns: 25 },
  );
});

test('words stay that one page types into a range while the other removes it, or discards the draft', async () => {
  const { a, b, agreed } = await twoPages('Cart');
  a.edit((draft) => ({ ...draft, ranges: [] }));
  retype(b, 'cart', (text) => `${text} total`);
  expect(await agreed()).toEqual(['Cart total']);
  void a.discard();
  retype(b, 'cart', (text) => `${text}s`);
  expect(await agreed()).toEqual(['Cart totals']);
});

test('ranges that two pages lay over the same entries become one, and their deletions add up', async () => {
  const { a, b, turns, agreed } = await twoPages('Cart');
  add(a, rangeOf('a', turns[1].read.call, turns[1].run.call, 'From A'));
  add(b, rangeOf('b', turns[1].run.call, turns[1].reply, 'From B'));
  const targets = [turns[2].read, turns[2].run].map(({ call }) => ({ kind: 'entry', entryId: call }));
  [a, b].forEach((editor, at) => editor.edit((draft) => ({ ...draft, deletions: [targets[at]] })));
  const [, joined] = await agreed();
  expect(a.draft.ranges).toMatchObject([{ key: 'cart' }, { start: turns[1].read.call, end: turns[1].reply }]);
  expect(new Set(joined.split('\n'))).toEqual(new Set(['From A', 'From B']));
  expect(new Set(a.draft.deletions)).toEqual(new Set(targets));
});

test('undo and redo touch only what this page did', async () => {
  const { a, b, agreed } = await twoPages('Cart');
  retype(a, 'cart', (text) => `${text} total`);
  await agreed();
  retype(b, 'cart', (text) => `The ${text}`);
  await agreed();
  a.undo();
  expect(await agreed()).toEqual(['The Cart']);
  a.redo();
  expect(await agreed()).toEqual(['The Cart total']);
});

test('an edit whose answer was lost is not applied twice', async () => {
  const { a, pages, stored, agreed } = await twoPages('Cart');
  const put = (summary) => a.open({ ...a.draft, ranges: [{ ...a.draft.ranges[0], summary }] }).catch(String);
  pages[0].hears = false;
  const unanswered = put('Cart one');
  await expect.poll(() => stored()[0].ranges[0].summary).toBe('Cart one');
  const later = put('Cart one two');
  pages[0].reconnect();
  expect([await unanswered, await later]).toEqual(['Refusal: Cut', undefined]);
  expect(await agreed()).toEqual(['Cart one two']);
});

test('a draft discarded in one page leaves the other', async () => {
  const { a, b } = await twoPages('Cart');
  await a.discard();
  await expect.poll(() => b.isStarted).toBe(false);
});

/** As `twoPages`, with a suggested deletion in the draft. */
async function twoPagesWithBulk() {
  const both = await twoPages('Cart');
  const entryId = both.turns[2].read.call;
  const bulk = { deletions: [{ kind: 'entry', entryId }], reasons: { [entryId]: 'Old' }, attention: { [entryId]: 1 } };
  both.a.edit((draft) => ({ ...draft, ...bulk }));
  await both.agreed();
  return { ...both, bulk };
}

test('typing sends none of the suggestion, which stays in the stored draft', async () => {
  const { a, bulk, stored, agreed } = await twoPagesWithBulk();
  const save = vi.spyOn(app.service.workspace.drafts, 'save');
  retype(a, 'cart', (summary) => `${summary} in cents`);
  expect(await agreed()).toEqual(['Cart in cents']);
  expect(stored()[0]).toMatchObject(bulk);
  expect(save.mock.calls.map(([, { draft }]) => draft.deletions)).toEqual([[]]);
});

test('typing into a draft that has just been discarded elsewhere stores all of it again', async () => {
  const { a, bulk, stored, agreed } = await twoPagesWithBulk();
  app.service.workspace.drafts.discard(a.draft.id);
  retype(a, 'cart', (summary) => `${summary} in cents`);
  expect(await agreed()).toEqual(['Cart in cents']);
  expect(stored()[0]).toMatchObject(bulk);
});
