import { createHash } from 'node:crypto';
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { readListing } from '../src/main/library/read-listing.ts';
import { PI } from './support/pi.js';
import { IMAGE } from './support/random-session.js';
import { Script } from './support/script.js';
import { useService } from './support/service.js';

const app = useService();
const cost = (total) => ({ input: 100, output: 10, cacheRead: 0, cacheWrite: 0, cost: { total } });
const rowOf = (path) => readListing({ path }).summary;
const sentText = (file) => JSON.stringify(app.home.json('context', file).messages);
const agentOf = async (file) => (await app.call('shape', { session: (await app.look(file)).session })).agent;

function work(script = new Script()) {
  script.user('Read it');
  const read = script.tool('read', { path: 'a.ts' }, 'a line\n'.repeat(500));
  for (let turn = 0; turn < 3; turn++) {
    script.assistant('Yes');
    script.user('Go on');
  }
  const range = { start: read.call, end: read.call, topic: '', summary: 'Read.' };
  const commit = { kind: 'commit', anchor: script.leaf, ranges: [range], deletions: [], mode: 'standard' };
  return { script, read, commit };
}

describe('oh-my-pi', () => {
  const picture = Buffer.from(IMAGE.data, 'base64');
  const hash = createHash('sha256').update(picture).digest('hex');
  const titleLine = (title) => {
    const line = (pad) => `${JSON.stringify({ type: 'title', v: 1, title, source: 'user', updatedAt: '', pad })}\n`;
    return line(' '.repeat(256 - line('').length));
  };

  function save(root = '.omp/agent') {
    const script = new Script();
    script.add({ type: 'model_change', model: 'anthropic/claude-sonnet-4-5' });
    script.user('BEFORE-RESET');
    script.assistant('Forgotten.', { usage: cost(0.25) });
    script.add({ type: 'title_change', title: 'An older name', source: 'auto' });
    script.add({ type: 'reset_boundary' });
    const prompt = script.user([{ ...IMAGE, data: `blob:sha256:${hash}` }]);
    script.message({ role: 'fileMention', files: [{ path: 'cart.ts', content: 'mentioned wombat' }] });
    script.message({ role: 'pythonExecution', code: 'print(1)', output: 'printed quokka' });
    script.exchange([['bash', { command: 'sleep 9' }, 'ABORTED-RESULT', true]], [], { stopReason: 'aborted' });
    script.add({ type: 'model_usage', purpose: 'title', model: 'claude-haiku-4-5', usage: cost(0.5) });
    script.add({ type: 'context_edit', targetId: prompt, replacement: null });
    const made = work(script);
    app.home.write(`${root}/blobs/${hash}`, picture);
    return { ...made, file: app.home.write(`${root}/sessions/--shop--/one.jsonl`, titleLine('Cart icon') + script) };
  }

  test.each(['.omp/agent', '.omp/profiles/work/agent', '.pi/agent'])('is found, named and costed in %s', (root) => {
    const { file } = save(root);
    expect(app.home.json('list')).toMatchObject([{ path: file, name: 'Cart icon' }]);
    expect(rowOf(file)).toMatchObject({ cost: 0.75, models: ['claude-sonnet-4-5', 'claude-haiku-4-5'] });
    writeFileSync(file, titleLine('Renamed'), { flag: 'r+' });
    expect(app.home.json('list')).toMatchObject([{ name: 'Renamed' }]);
  });

  test('has the context that it builds itself, with its images, and no damage', () => {
    const { file } = save();
    const { messages } = app.home.json('context', file);
    expect(messages[0].content).toEqual([IMAGE]);
    expect(JSON.stringify(messages)).not.toMatch(/BEFORE-RESET|ABORTED-RESULT/);
    expect(app.home.json('doctor', file)).toEqual([]);
  });

  test('a compaction after a reset is the boundary', () => {
    const { file, script, read } = save();
    script.compaction('THE-SUMMARY', read.call);
    appendFileSync(file, script.lines(-1));
    expect(app.home.json('context', file).messages.slice(0, 2)).toMatchObject([
      { summary: 'THE-SUMMARY' },
      { role: 'assistant' },
    ]);
  });

  test('an image reference leads to no other file', () => {
    const { file, script } = save();
    app.home.write('.omp/agent/secret', 'SECRET');
    script.user([
      { ...IMAGE, data: 'blob:sha256:../secret' },
      { ...IMAGE, data: `blob:sha256:${'0'.repeat(64)}` },
    ]);
    appendFileSync(file, script.lines(-1));
    expect(app.home.json('context', file).messages.at(-1)).toEqual(script.entries.at(-1).message);
  });

  test.each(['wombat', 'quokka', 'older'])('is searched for %s', (word) => {
    const { file } = save();
    expect(app.home.json('search', word)).toMatchObject([{ path: file }]);
  });

  test('is resumed with omp, also in a copy', async () => {
    const { view } = await app.look(save('elsewhere').file);
    expect(await app.call('resumeCommand', { view })).toMatch(/^omp --resume /);
    const copy = await app.call('copySession', { view, how: 'clone' });
    const { epoch } = await app.call('shape', { session: copy.session });
    expect(await app.call('resumeCommand', { view: { session: copy.session, epoch } })).toMatch(/^omp --resume /);
  });

  test('refuses what it would ignore, and takes a label and a new resume point', async () => {
    const { file, commit, read } = save();
    const stored = readFileSync(file, 'utf8');
    const { write } = await app.look(file);
    for (const change of [
      commit,
      { ...commit, ranges: [], deletions: [{ kind: 'entry', entryId: read.call }] },
      { kind: 'send', anchor: commit.anchor, ranges: commit.ranges },
      { kind: 'undelete', entryIds: [read.call] },
      { kind: 'rename', name: 'Other' },
    ]) {
      await expect(write(change)).rejects.toThrow('oh-my-pi');
    }
    expect(app.home.run('suggest', file).stderr).toContain('oh-my-pi would ignore');
    expect(readFileSync(file, 'utf8')).toBe(stored);

    await write({ kind: 'label', entryId: read.call, label: 'read' });
    await (await app.look(file)).write({ kind: 'resume', entryId: read.results[0] });
    expect(sentText(file)).not.toContain('Go on');
  });
});

describe('Atomic in Pi’s folder', () => {
  test.each([
    { type: 'session_summary', summary: 'So far' },
    { type: 'context_window_change', contextWindow: 200_000 },
    { type: 'custom', customType: 'workflow.run.start' },
    { type: 'custom', customType: 'workflow.stage.end' },
  ])('is told by $type $customType, also when that comes later', async (entry) => {
    const { script, commit } = work();
    const file = app.home.save(script);
    expect(await agentOf(file)).toBe('pi');
    script.add(entry);
    appendFileSync(file, script.lines(-1));
    expect(await agentOf(file)).toBe('atomic');
    await expect((await app.look(file)).write(commit)).rejects.toThrow('Atomic does not obey summarised ranges');
  });

  test('sends no custom message that is excluded from the context', () => {
    const { script } = work();
    script.add({ type: 'custom_message', customType: 'note', content: 'SENT', display: true });
    const tokens = () => rowOf(app.home.save(script)).context;
    const before = tokens();
    script.add({ type: 'custom_message', customType: 'note', content: 'HIDDEN '.repeat(99), excludeFromContext: true });
    expect(tokens()).toBe(before);
    expect(before).toBeGreaterThan(0);
    expect(sentText(app.home.save(script))).toContain('SENT');
    expect(sentText(app.home.save(script))).not.toContain('HIDDEN');
  });
});

test('the session of an unknown program gets no promise', async () => {
  app.service.workspace.store.set('settings', { piPath: PI });
  const supportOf = async (path, entry) => {
    const { script, commit } = work();
    if (entry) script.add(entry);
    const { view } = await app.look(app.home.write(path, String(script)));
    return (await app.call('review', { view, change: commit })).support;
  };
  const doubted = { verdict: 'unknown', sentence: { text: expect.stringContaining('does not know') } };
  expect(await supportOf('.pi/agent/sessions/a.jsonl')).toMatchObject({ verdict: 'yes' });
  expect(await supportOf('.pi/agent/sessions/b.jsonl', { type: 'checkpoint' })).toMatchObject(doubted);
  expect(await supportOf('.pi/agent/sessions/c.jsonl', { type: 'model_change', model: 'a/b' })).toMatchObject(doubted);
  expect(await supportOf('.fork/agent/sessions/d.jsonl')).toMatchObject(doubted);
  vi.stubEnv('PI_CODING_AGENT_DIR', `${app.home.path}/.fork/agent`);
  expect(await supportOf('.fork/agent/sessions/e.jsonl')).toMatchObject({ verdict: 'yes' });
});
