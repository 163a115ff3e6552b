// One context has one size, wherever it is shown.
import fc from 'fast-check';
import { appendFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { analysisOf } from '../src/core/context/analysis.ts';
import { sizesAround, TokenEstimator } from '../src/core/context/sizes.ts';
import { blankDraft } from '../src/core/draft/sync.ts';
import { compactCount } from '../src/core/figures.ts';
import { Refusal } from '../src/core/phrase.ts';
import { DraftedContext } from '../src/core/planner/drafted-context.ts';
import { runTool } from '../src/core/planner/run-tool.ts';
import { sessionOf as inMemory } from '../src/core/session/session.ts';
import { pathTo } from '../src/core/session/tree.ts';
import { readListing } from '../src/main/library/read-listing.ts';
import { ANYTHING, commitOf, contextOf, play, steps } from './support/random-session.js';
import { Script } from './support/script.js';
import { useService } from './support/service.js';
import { usageOf } from './support/usage.js';

const app = useService();

/** Random work in which most replies record a size, now and then an absurd one. `breaks` loses a line. */
function sessionOf(played, breaks) {
  const script = new Script();
  script.user('the task');
  for (const step of played) {
    const from = script.entries.length;
    play(script, [step, ['tools', step[1]]]);
    script.entries.at(-1).message.content[0].text += ' and more'.repeat(step[1]);
    for (const { message } of script.entries.slice(from).filter((entry) => entry.message?.role === 'assistant')) {
      const size = 3000 + JSON.stringify(contextOf(script).items).length / 5;
      if (step[1] % 5) Object.assign(message, usageOf(step[1] % 17 ? size : 1, step[1] % 40));
    }
  }
  if (played[0][1] % 2) script.assistant('Done.', usageOf(40_000, 7));
  if (breaks) script.entries.splice(2, 1);
  return script;
}

/** The size of the next request by the library, the chart, Model's view and the Compress tab. */
async function sizesShown(path, resume) {
  const { view, skeleton } = await app.look(path);
  const leaf = skeleton.count - 1;
  const reading = readListing({ path, stamp: '', modified: 0, resume: resume && JSON.parse(resume) });
  const sizes = [
    reading.summary.context,
    new TokenEstimator(skeleton, pathTo(skeleton, leaf), 'pi').curve.at(-1),
    (await app.call('modelView', { view, leaf })).tokens,
    (await app.call('timeline', { view, anchor: leaf })).tokens,
  ];
  return { sizes, resume: reading.resume };
}

function agentHears(script, { anchor, ranges, deletions, mode }) {
  const own = ranges.map((range) => ({ ...range, key: range.start, author: 'agent' }));
  const draft = { ...blankDraft('', anchor), ranges: own, deletions, mode };
  const { text } = runTool(new DraftedContext(contextOf(script), draft, { pageTokens: 1e6, keep: [] }), 'plan', {
    op: 'show',
  });
  return /leaves \S+ of \S+ tokens \(\d+%\)/.exec(text)[0];
}

test('the window, the command line and the Agent give the same figures, before a commit and after', async () => {
  let commits = 0;
  const property = fc.asyncProperty(steps(ANYTHING, 16), fc.nat(999), async (played, n) => {
    const script = sessionOf(played, n % 5 === 0);
    const path = app.home.save(script);
    const { size, atoms } = analysisOf(contextOf(script));
    const { sizes, resume } = await sizesShown(path);
    expect(sizes).toEqual([size, size, size, size]);

    const { view, skeleton, write } = await app.look(path);
    const branch = pathTo(skeleton, skeleton.count - 1);
    const depth = n % branch.length;
    const { curve } = new TokenEstimator(skeleton, branch, 'pi');
    expect((await app.call('modelView', { view, leaf: branch[depth] })).tokens).toBe(curve[depth]);

    const [first, second] = atoms
      .filter(({ protection }) => !protection)
      .slice(n % 3)
      .map(({ items }) => items.at(-1).id);
    const plan = commitOf(
      script,
      first ? [[first, first]] : [],
      n % 2 && second ? [{ kind: 'entry', entryId: second }] : [],
    );
    const review = await app.call('review', { view, change: plan }).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
    });
    if (!review) return;
    const expected = { before: size, after: review.tokensAfter };
    expect(review.tokensBefore).toBe(size);
    expect(await app.call('planSizes', { view, plan })).toMatchObject(expected);
    expect(agentHears(script, plan)).toContain(
      `leaves ${compactCount(expected.after)} of ${compactCount(size)} tokens`,
    );

    await write(plan);
    const written = (await app.look(path)).skeleton;
    expect((await sizesShown(path, resume)).sizes).toEqual(Array(4).fill(expected.after));
    expect(sizesAround(written, written.batches[0].last, 'pi')).toEqual(expected);
    expect((await app.call('history', { view, leaf: written.count - 1 }))[0]).toMatchObject(expected);
    if (commits++ % 8 === 0) expect(app.home.json('status', path).tokens).toBe(expected.after);
  });
  await fc.assert(property, { seed: 13, numRuns: 80 });
  expect(commits).toBeGreaterThan(25);
});

test('a row follows a session that grows by a reply, then by a result', async () => {
  const script = new Script();
  script.user('Read it');
  script.assistant('Which?', usageOf(5000, 20));
  const path = app.home.save(script);
  const first = await sizesShown(path);
  script.user('x'.repeat(4000));
  appendFileSync(path, script.lines(2));
  expect([first.sizes, (await sizesShown(path, first.resume)).sizes]).toEqual([
    Array(4).fill(5020),
    Array(4).fill(6020),
  ]);
});

test('a row has the same size after any tail, where the provider counts twice the characters ÷ 4', async () => {
  const property = fc.asyncProperty(fc.array(fc.nat(900), { minLength: 1, maxLength: 4 }), async (lengths) => {
    const script = new Script();
    script.user('Read it');
    script.exchange([['read', {}, 'x'.repeat(40_000)]], [], usageOf(5000, 20));
    const calls = lengths.map((length) => ['read', {}, '字x'.repeat(length)]);
    script.exchange(calls, [], usageOf(25_020, 30));
    const { sizes } = await sizesShown(app.home.save(script));
    expect(sizes).toEqual(Array(4).fill(sizes[3]));
  });
  await fc.assert(property, { seed: 5, numRuns: 30, examples: [[[100, 100]], [[501]], [[502]]] });
});

test('a range saves nothing of the output of the user’s own shell commands, which stays', () => {
  const script = new Script();
  const prompt = script.user('Look');
  const output = script.bash('cat log', 'x'.repeat(40_000));
  expect(agentHears(script, commitOf(script, [[prompt, output]]))).toMatch(/\(10\d%\)/);
});

test('an edited result has the size of what is left of it', async () => {
  const script = new Script();
  script.user('Read it');
  const { results } = script.tool('read', { path: 'a' }, 'x'.repeat(40_000));
  script.add({ type: 'context_edit', targetId: results[0], replacement: { content: 'x'.repeat(400) } });
  const { view } = await app.look(app.home.save(script));
  expect((await app.call('modelView', { view, leaf: 3 })).rows.at(-1)).toMatchObject({ edited: true, tokens: 100 });
});

test('turns in a block that pi-midcompact projects weigh what their summary does', () => {
  const script = new Script();
  script.user('Read it');
  const { call, results } = script.tool('read', { path: 'a' }, 'x'.repeat(40_000));
  script.assistant('Done.');
  const block = { id: 'c0001', summary: 'y'.repeat(280), entryIds: [call, ...results], messageKeys: [] };
  script.custom('midcompact-state', { version: 1, createdAt: '', blocks: [block] });

  const { estimator, size } = analysisOf(contextOf(script));
  const held = [0, 1, 2, 3].map(estimator.heldTokens, estimator);
  expect(held.slice(1, 3)).toEqual([100, 0]);
  expect(held.reduce((sum, tokens) => sum + tokens)).toBe(size);
});

test('an estimator that follows a growing session agrees with one that is made anew', () => {
  let extended = 0;
  fc.assert(
    fc.property(steps(ANYTHING, 12), fc.boolean(), (played, breaks) => {
      const { entries } = sessionOf(played, breaks);
      let following;
      for (let count = 1; count <= entries.length; count++) {
        const { skeleton } = inMemory(entries.slice(0, count));
        const path = pathTo(skeleton, count - 1);
        const fresh = new TokenEstimator(skeleton, path, 'pi');
        if (following?.extend(skeleton, path)) extended++;
        else following = new TokenEstimator(skeleton, path, 'pi');
        const figuresOf = (estimator) => [
          estimator.curve,
          estimator.ratio,
          Array.from(path, (entry) => [estimator.storedTokens(entry), estimator.heldTokens(entry)]),
        ];
        expect(figuresOf(following)).toEqual(figuresOf(fresh));
      }
    }),
    { numRuns: 40 },
  );
  expect(extended).toBeGreaterThan(0);
});
