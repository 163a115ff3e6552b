import { afterEach, describe, expect, test } from 'vitest';
import { computeCacheWaste } from '../node_modules/@earendil-works/pi-coding-agent/dist/core/cache-stats.js';
import { sessionOf } from '../src/core/session/session.ts';
import { pathTo } from '../src/core/session/tree.ts';
import { billOf } from '../src/core/story/bill.ts';
import { changesAt } from '../src/core/story/changes.ts';
import { endingAt } from '../src/core/story/ending.ts';
import { gistOf } from '../src/core/story/gist.ts';
import { goalAt, taleOf } from '../src/core/story/tale.ts';
import { firstRequest } from '../src/core/story/title.ts';
import { Home } from './support/home.js';
import { Script } from './support/script.js';

function read(script) {
  const session = sessionOf(script.entries);
  session.header.cwd = script.header.cwd;
  const leaf = session.skeleton.count - 1;
  return { session, leaf, path: pathTo(session.skeleton, leaf) };
}

const skill = '<skill name="review" location="/skills/review/SKILL.md">\nRead every line.\n</skill>';

test.each([
  [['hi', 'Hello there!', '/model', '/model opus', 'continue', 'Fix the total'], 'Fix the total'],
  [['你好', '修复登录错误'], '修复登录错误'],
  [['Hey, why is the build red?'], 'why is the build red?'],
  [['Highlight the errors'], 'Highlight the errors'],
  [['/usr/bin/env is missing'], '/usr/bin/env is missing'],
  [[`${skill}\n\nLook at cart.ts`], 'Look at cart.ts'],
  [[skill, 'Now the tax rules'], 'Now the tax rules'],
  [['hi', skill], 'review'],
  [['# Plan mode\n\nThink first.\n\n## Task\nAdd refunds to the shop'], 'Add refunds to the shop'],
  [['# Prime\n\nRead the README.', 'Add refunds'], 'Add refunds'],
  [['# Login bug\n\nIt times out.', 'ok'], 'Login bug: It times out.'],
  [["'/tmp/Screenshot at 01.27.png'\n\nwhy do the colours differ?"], 'why do the colours differ?'],
  [['/mode', 'hi'], 'hi'],
  [[''], ''],
])('the title of %j is %j', (prompts, title) => {
  expect(firstRequest(prompts).text).toBe(title);
  expect(prompts.reduce((best, prompt) => firstRequest([prompt], best), undefined).text).toBe(title);
});

test('a gist passes cheers, lead-ins, headings and code', () => {
  const reply =
    'Perfect! Here is what I did:\n\n## Summary\n```ts\ncode()\n```\n- Moved **tax** to `a.ts`\n- Tests pass.';
  expect(gistOf(reply)).toBe('Moved tax to a.ts · Tests pass.');
  expect(gistOf('Done.')).toBe('Done.');
});

test('a branch ends in a reply, an error, a stop, among calls or on a prompt', () => {
  const script = new Script();
  script.add({ type: 'session_info', name: 'Named' });
  script.user('ask');
  script.tool('read', { path: 'a' }, 'x');
  for (const stopReason of ['aborted', 'error', 'stop']) script.assistant('…', { stopReason });
  script.add({ type: 'session_info', name: 'Again' });
  const { session, path } = read(script);
  expect([...path].map((entry) => endingAt(session.skeleton, entry)).join(' ')).toBe(
    'empty unanswered interrupted interrupted stopped error reply reply',
  );
});

test('cache misses have Pi’s own prices, and their causes', () => {
  const script = new Script();
  const reply = (cacheRead, cacheWrite, model = 'claude-sonnet-4-5') => {
    const cost = { input: 0, output: 0.01, cacheRead: cacheRead * 3e-7, cacheWrite: cacheWrite * 3.75e-6 };
    const total = cost.output + cost.cacheRead + cost.cacheWrite;
    script.user('on');
    return script.assistant('ok', {
      model,
      usage: { input: 0, output: 9, cacheRead, cacheWrite, cost: { ...cost, total } },
    });
  };
  const first = reply(0, 50_000);
  reply(50_000, 1000);
  script.clock += 20 * 60_000;
  reply(0, 52_000);
  script.add({ type: 'context_edit', targetId: first, replacement: null });
  reply(2000, 40_000);
  script.compaction('Summary', first);
  reply(0, 9000);
  reply(3000, 7000);
  script.add({ type: 'model_change', modelId: 'other' });
  reply(0, 11_000, 'other');
  reply(11_000, 100, 'other');

  const { session, path } = read(script);
  const bill = billOf(session.skeleton, path);
  const pi = computeCacheWaste(script.entries, { getModel: () => ({ cost: { cacheRead: 0.3 } }) });
  expect(bill.misses.map(({ cause }) => cause)).toEqual(['pause', 'edit', 'unknown', 'model']);
  expect(bill.misses.reduce((sum, { cost }) => sum + cost, 0)).toBeCloseTo(pi.missedCost, 5);
  expect(bill.output).toBeCloseTo(0.08, 5);
  expect(bill.cachedInput).toBeCloseTo(66_000 * 3e-7, 5);
  expect(bill.newInput).toBeCloseTo(170_100 * 3.75e-6, 5);
});

function work() {
  const script = new Script();
  script.user('hi');
  script.assistant('Hello!');
  script.user('Use integer cents');
  script.tool('write', { path: '/home/dev/shop/src/money.ts', content: 'a\nb\nc\n' }, 'Written');
  script.tool('edit', { path: './src/money.ts', oldText: 'b', newText: 'x\ny' }, 'Edited');
  script.tool('edit', { path: 'src/lost.ts', oldText: 'b', newText: 'c' }, 'Not found', true);
  script.tool('ask_user', { question: 'Which rounding?' }, 'Half up');
  const fork = script.assistant('Done! All prices are cents.');
  script.user('Try a patch');
  const patch = '*** Begin Patch\n*** Update File: a.ts\n@@\n-old\n+new\n*** Add File: b.ts\n+one\n+two\n*** End Patch';
  const side = script.tool('apply_patch', { input: patch }, 'Applied').results[0];
  script.leaf = fork;
  script.user('Commit it');
  script.tool('codemode', { code: '…' }, 'ok');
  const nested = {
    id: 'n',
    name: 'edit',
    arguments: { path: 'src/cart.ts', oldText: 'a', newText: 'b' },
    status: 'ok',
  };
  script.entries.at(-1).message.nestedCalls = { calls: [nested] };
  script.tool('bash', { command: 'git commit -m "Nothing"' }, 'nothing to commit, working tree clean');
  script.tool(
    'bash',
    { command: 'git commit -am "Use cents" && git push' },
    '[main 1a2b3c4] Use cents\nrejected',
    true,
  );
  script.tool('bash', { command: 'git commit -q -m "Quietly"' }, '');
  return { script, side };
}

test('a tale has the request, the outcome, files, failures and the user’s answers', () => {
  const { session, path } = read(work().script);
  expect(taleOf(session, path.subarray(2, 12))).toMatchObject({
    prompt: 'Use integer cents',
    outcome: 'All prices are cents.',
    deeds: { calls: 4, failures: 1, failure: 'edit src/lost.ts', answers: ['Half up'], files: [{ added: 5 }] },
  });
});

test('the goal and a chapter’s summary are what Pi wrote', () => {
  const { script } = work();
  expect(goalAt(read(script).session, 5)).toBe('Use integer cents');
  script.compaction('## Goal\nExact totals\n\n## Progress\n### Done\n- [x] Cents everywhere', script.leaf);
  const { session, leaf, path } = read(script);
  expect([goalAt(session, leaf), taleOf(session, path).summary]).toEqual(['Exact totals', 'Cents everywhere']);
});

test('only commits that were made are listed', () => {
  const { session, leaf } = read(work().script);
  expect(changesAt(session, leaf).commits).toMatchObject([
    { hash: '1a2b3c4', subject: 'Use cents' },
    { hash: '', subject: 'Quietly' },
  ]);
});

describe('the commands', () => {
  let home;
  afterEach(() => home.remove());

  test('tell a branch and list what it changed, nested calls included', () => {
    home = new Home();
    const { script, side } = work();
    const file = home.save(script);
    expect(home.json('story', file)).toMatchObject({
      title: 'Use integer cents',
      ending: 'interrupted',
      turns: [
        { entryId: 'e0000001', prompt: 'hi', outcome: 'Hello!', files: [], tokens: 3, cost: 0 },
        { prompt: 'Use integer cents', files: ['src/money.ts'] },
        { prompt: 'Commit it', files: ['src/cart.ts'] },
      ],
    });
    const money = { path: 'src/money.ts', edits: 2, added: 5, removed: 1 };
    expect(home.json('changes', file)).toEqual([money, { path: 'src/cart.ts', edits: 1, added: 1, removed: 1 }]);
    expect(home.json('changes', file, '--leaf', side)).toEqual([
      money,
      { path: 'a.ts', edits: 1, added: 1, removed: 1 },
      { path: 'b.ts', edits: 1, added: 2, removed: 0 },
    ]);
    expect(home.run('changes', file).stdout).toContain('through the shell are not seen');
    expect(home.run('story', file, '--leaf', 'nope')).toMatchObject({ status: 1, stderr: /no entry nope/ });
  });
});
