// Carrying work over, continuing in a new session and masking in the context, with real Pi as the judge.
import { appendFileSync, existsSync, readFileSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { carriedMessage } from '../src/core/carry/tray.ts';
import { contextAt } from '../src/core/context/context.ts';
import { format } from '../src/core/phrase.ts';
import { recall } from '../src/core/planner/reading.ts';
import { ANSWERED, APIS, LEGACY_PI, oracle, PI, piAnswers } from './support/pi.js';
import { COMPANION } from './support/rpc-pi.js';
import { Script } from './support/script.js';
import { leaking, SECRETS } from './support/secrets.js';
import { resumedBy, useService } from './support/service.js';
import { longSession } from './support/usage.js';
import { addWork, logOf } from './support/work.js';

const app = useService();

const thinking = (text) => ({
  type: 'thinking',
  thinking: text,
  thinkingSignature: `signed ${text.length} ${text.slice(0, 5)}`,
});
const write = async (file, change) => (await app.look(file)).write(change);
const said = (file) => resumedBy(file).filter(({ content }) => content?.length !== 0);
const sent = ({ requests }) => JSON.stringify(requests.at(-1));
const entriesOf = (file) => readFileSync(file, 'utf8').trim().split('\n').map(JSON.parse);
const pathOf = ({ session }) => app.service.workspace.handles.pathOf(session);

async function historyIn(file) {
  const { view, skeleton } = await app.look(file);
  return app.call('history', { view, leaf: skeleton.count - 1 });
}
const undo = async (file) => write(file, { kind: 'undo', entryId: (await historyIn(file))[0].entryId });

async function planOf(file, start, end) {
  const ranges = [{ start, end, topic: 'Reading', summary: 'THE SUMMARY' }];
  return { kind: 'commit', anchor: (await app.look(file)).tip, ranges, deletions: [], mode: 'standard' };
}
const readingIn = (file, reads) => planOf(file, reads[0].call, reads[15].results[0]);

async function pick(file, firstId, lastId = firstId) {
  const { view } = await app.look(file);
  return app.call('addToTray', { view, stretches: [{ firstId, lastId, leafId: lastId }] });
}
const trayText = async () => carriedMessage((await app.call('readTray')).filter((item) => 'text' in item));
const graft = (file, text = 'THE GRAFT') => write(file, { kind: 'graft', title: 'Rounding', text });

/** A branch that was tried and left with a summary. */
function tried() {
  const script = new Script();
  script.user('Fix the checkout total');
  const fork = script.assistant('Which way?');
  const first = script.user('Try rounding at the edges');
  const { results } = script.exchange([['read', { path: 'cart.ts' }, 'THE CART </carried>']], [thinking('A THOUGHT')]);
  const last = script.assistant('Rounding loses a cent.');
  script.leaf = fork;
  const summary = script.add({ type: 'branch_summary', summary: 'ROUNDING FAILED', fromId: last });
  return { script, file: app.home.save(script), first, last, summary, result: results[0] };
}

describe('the tray', () => {
  test('keeps turns, blocks and summaries of several sessions in order, through a restart', async () => {
    const { file, first, last, summary } = tried();
    const { script, reads } = longSession();
    const other = app.home.save(script);
    await write(other, await readingIn(other, reads));
    await pick(file, first, last);
    await pick(other, reads[3].call);
    const [{ key }] = await pick(file, summary);
    expect(await pick(file, summary)).toEqual([]);
    await app.call('moveInTray', { key, by: -1 });
    await app.restart(() => {});

    expect((await app.call('tray')).map(({ kind, title, source }) => [kind, title, source])).toEqual([
      ['turn', 'Try rounding at the edges', 'Fix the checkout total'],
      ['summary', 'ROUNDING FAILED', 'Fix the checkout total'],
      ['block', 'Reading', 'Read everything'],
    ]);
    const text = await trayText();
    expect(text).toMatch(/session="Fix the checkout total".*THE CART.*ROUNDING FAILED.*Read everything.*THE SUMMARY/s);
    expect(text).not.toMatch(/A THOUGHT|OUTPUT-|c0001/);
    expect(text.match(/<\/carried>/g)).toHaveLength(3);

    await app.call('removeFromTray', { keys: [key] });
    rmSync(other);
    const [kept, gone] = await app.call('readTray');
    expect(kept.text).toContain('Rounding loses a cent.');
    expect(format(gone.failure)).toBe(`${other} does not exist. It may have been moved or deleted.`);
  });

  test('honours what another program masks after the pick, on any branch', async () => {
    const { script, file, first, last, result } = tried();
    await pick(file, first, last);
    const from = script.entries.length;
    script.add({ type: 'context_edit', targetId: result, replacement: { content: 'REDACTED' } });
    appendFileSync(file, script.lines(from));
    const text = await trayText();
    expect(text).toContain('REDACTED');
    expect(text).not.toContain('THE CART');
  });

  test('starts a session of another project, where Pi lists it, and both Pis answer', async () => {
    const { file, first, last } = tried();
    await pick(file, first, last);
    const typed = dirname(app.home.write('other project/file', ''));
    const made = pathOf(await app.call('startSession', { text: await trayText(), name: 'Cents', typed }));
    expect(dirname(made)).toBe(oracle.getDefaultSessionDir(typed, app.home.agentDir));
    expect(await oracle.SessionManager.list(typed, dirname(made))).toMatchObject([{ name: 'Cents', cwd: typed }]);
    expect(statSync(made).mode & 0o077).toBe(0);
    for (const pi of [PI, LEGACY_PI]) {
      const run = await piAnswers(made, { pi });
      expect(run.outcome).toEqual(ANSWERED);
      expect(sent(run)).toContain('Rounding loses a cent.');
    }
    const { session } = await app.look(file);
    await expect(app.call('startSession', { text: 'x', name: 'x', beside: session })).rejects.toThrow(
      'The project folder /home/dev/shop does not exist',
    );
  });
});

describe('a graft', () => {
  test.each([PI, LEGACY_PI])('is one line that Pi sends, and no longer once it is undone (%#)', async (pi) => {
    const { file } = tried();
    const [before, lines] = [resumedBy(file), entriesOf(file).length];
    await graft(file);
    expect(entriesOf(file)).toHaveLength(lines + 1);
    expect((await historyIn(file)).map(({ title }) => format(title))).toEqual(['the graft of “Rounding”']);
    const grafted = await piAnswers(file, { pi });
    expect(grafted.outcome).toEqual(ANSWERED);
    expect(sent(grafted)).toContain('THE GRAFT');

    await undo(file);
    expect(resumedBy(file)).toEqual(before);
    expect(await historyIn(file)).toEqual([]);
    expect((await app.look(file)).failedChanges).toEqual([]);
    const undone = await piAnswers(file, { pi });
    expect(undone.outcome).toEqual(ANSWERED);
    expect(sent(undone)).not.toContain('THE GRAFT');
  });

  test.each([
    ['Pi', { pi: PI }],
    ['Pi 0.84 with the extension', { pi: LEGACY_PI, extensions: [COMPANION] }],
  ])('after a commit on a full context, and under later work, goes back in order: %s', async (_, pose) => {
    const { script, reads } = longSession();
    const file = app.home.save(script);
    const original = said(file);
    await write(file, await readingIn(file, reads));
    await graft(file);
    const grafted = await piAnswers(file, { ...pose, window: 80_000, inPlace: true });
    expect(grafted.outcome).toEqual(ANSWERED);
    expect(sent(grafted)).toMatch(/THE SUMMARY.*THE GRAFT/);

    await undo(file);
    const undone = await piAnswers(file, { ...pose, window: 80_000 });
    expect(undone.outcome).toEqual(ANSWERED);
    expect(sent(undone)).toMatch(/THE SUMMARY.*The answer goes on/);
    expect(sent(undone)).not.toContain('THE GRAFT');

    await undo(file);
    expect(said(file).slice(0, original.length)).toEqual(original);
    expect(JSON.stringify(said(file))).not.toContain('THE GRAFT');
    expect(await historyIn(file)).toEqual([]);
  });

  test('that another program has masked is exported without its text', async () => {
    const { script, file } = tried();
    const from = script.entries.length;
    [script.leaf] = (await graft(file)).entryIds;
    script.add({ type: 'context_edit', targetId: script.leaf, replacement: { content: 'REDACTED' } });
    appendFileSync(file, script.lines(from));
    const { stdout } = app.home.run('export', file, '--jsonl');
    expect(stdout).toContain('REDACTED');
    expect(stdout).not.toContain('THE GRAFT');
  });

  test('under later work is not undone for a Pi that would go on sending it', async () => {
    const { file } = tried();
    await graft(file);
    await piAnswers(file, { pi: LEGACY_PI, inPlace: true });
    app.service.workspace.store.set('settings', { piPath: LEGACY_PI });
    await expect(undo(file)).rejects.toThrow(/Your Pi 0\.84\.\d+ would ignore this/);
  });

  test('takes along the reasoning that was bound to it', async () => {
    const { script } = longSession({ tokens: 5000, model: 'claude-opus-5-5', lead: (at) => [thinking(`T${at}`)] });
    const file = app.home.save(script);
    const [id] = (await graft(file)).entryIds;
    const from = script.entries.length;
    script.leaf = id;
    script.user('Use it');
    script.assistant([thinking('LATER'), { type: 'text', text: 'Used.' }], { model: 'claude-opus-5-5' });
    appendFileSync(file, script.lines(from));
    await undo(file);
    const run = await piAnswers(file);
    expect(run.outcome).toEqual(ANSWERED);
    expect(sent(run)).toContain('T20');
    expect(sent(run)).not.toMatch(/LATER|THE GRAFT/);
  });
});

describe('continuing in a new session', () => {
  async function continued(file, request = {}) {
    const { view, tip } = await app.look(file);
    const before = readFileSync(file);
    const made = pathOf(await app.call('continueSession', { view, leafId: tip, ...request }));
    expect(readFileSync(file)).toEqual(before);
    expect(entriesOf(made).filter(({ type }) => /edit|compaction|^custom$/.test(type))).toEqual([]);
    return made;
  }

  test.each(APIS)('gives Pi 0.84 alone the small context of a full one, in %s', async (api) => {
    const { script, reads } = longSession({ api, model: api.startsWith('google') ? 'gemini-3-pro' : 'any' });
    const file = app.home.save(script);
    const made = await continued(file, { plan: await readingIn(file, reads) });
    const run = await piAnswers(made, { pi: LEGACY_PI, window: 80_000, prompts: ['One', 'Two'] });
    expect(run.outcome).toEqual(ANSWERED);
    expect(sent(run)).toMatch(/THE SUMMARY.*OUTPUT-16/);
    expect(sent(run)).not.toContain('OUTPUT-3');
  });

  test.each([PI, LEGACY_PI])('leaves out bound reasoning, and keeps a compaction and a commit (%#)', async (pi) => {
    const { script, reads } = longSession({ model: 'claude-opus-5-5', lead: (at) => [thinking(`T${at}`)] });
    script.compaction('THE COMPACTION', reads[2].call);
    const file = app.home.save(script);
    await write(file, await planOf(file, reads[4].call, reads[15].results[0]));
    const made = await continued(file);
    const run = await piAnswers(made, { pi, window: 80_000 });
    expect(run.outcome).toEqual(ANSWERED);
    expect(sent(run)).toMatch(/THE COMPACTION.*OUTPUT-2.*THE SUMMARY/);
    expect(JSON.stringify(resumedBy(made))).not.toContain('"thinking"');
  });

  test('shortens a session of oh-my-pi to a size, in its own folder and under its own name', async () => {
    const script = new Script({ title: 'Units', titleSource: 'user' });
    script.user('Fix the checkout total.');
    addWork(script, 40).assistant('Done.');
    const file = app.home.write('.omp/agent/sessions/shop/one.jsonl', String(script));
    const made = await continued(file, { share: 0.35 });
    expect(dirname(made)).toBe(dirname(file));
    expect(entriesOf(made)[0]).toMatchObject({ title: 'Units', parentSession: file });
    expect(JSON.stringify(resumedBy(made)).length).toBeLessThan(JSON.stringify(resumedBy(file)).length * 0.55);
    expect((await piAnswers(made, { pi: LEGACY_PI })).outcome).toEqual(ANSWERED);
  });

  test('gives Atomic trims, and deletes the block that is meant after an earlier deletion', async () => {
    const script = new Script();
    script.user('Fix the checkout total.');
    const reply = script.assistant(['FIRST', 'SECOND', 'THIRD'].map((text) => ({ type: 'text', text })));
    const { results } = script.tool('read', { path: 'cart.ts' }, logOf('cart'));
    addWork(script, 6).assistant('Done.');
    const block = (blockIndex) => ({ kind: 'content_block', entryId: reply, blockIndex });
    const anchor = script.add({ type: 'context_compaction', deletedTargets: [block(0)], stats: {} });
    const file = app.home.write('.atomic/agent/sessions/--p--/one.jsonl', String(script));
    const trims = [{ entryId: results[0], cuts: [{ from: 3, to: 100 }] }];
    const plan = { kind: 'commit', anchor, ranges: [], deletions: [block(1)], trims, mode: 'standard' };
    const text = JSON.stringify(resumedBy(await continued(file, { plan })));
    expect(text).toMatch(/THIRD.*\[cart\] compiled unit 110/);
    expect(text).not.toMatch(/FIRST|SECOND|\[cart\] compiled unit 50/);
  });

  test('the command takes a plan or a size, and counts no request twice', async () => {
    const file = app.home.save(longSession().script);
    const spent = app.home.json('usage').tokens;
    const ranges = [{ start: 'a0002', end: 'a0017', topic: 'Reading', summary: 'THE SUMMARY' }];
    const plan = app.home.write('plan.json', JSON.stringify({ ranges }));
    expect(app.home.json('continue', file, '--target', '40%', '--dry-run').path).toBe(null);
    expect(app.home.run('continue', file, plan, '--depth', 'deep').stderr).toContain('A plan goes without');

    const { path, tokensBefore, tokensAfter } = app.home.json('continue', file, plan);
    expect(existsSync(join(dirname(file), basename(path)))).toBe(true);
    expect(tokensAfter / tokensBefore).toBeCloseTo(0.22, 1);
    expect(app.home.json('usage').tokens).toEqual(spent);
  });
});

describe('masking in the context', () => {
  const inContext = ['anthropic', 'aws', 'database', 'argument', 'privateKey'].map((name) => SECRETS[name]);
  const leaksIn = (text) => inContext.filter((secret) => text.includes(secret));

  async function found(file) {
    const { view, tip } = await app.look(file);
    return app.call('sentSecrets', { view, leafId: tip });
  }
  const mask = async (file) =>
    write(file, {
      kind: 'mask',
      secrets: (await found(file)).map(({ kind, text, masked }) => ({ kind, text, masked })),
    });

  test.each([
    ['Pi', { pi: PI }],
    ['Pi 0.84 with the extension', { pi: LEGACY_PI, extensions: [COMPANION] }],
  ])('stops the sending until it is undone: %s', async (_, pose) => {
    const file = app.home.save(leaking());
    const original = said(file);
    expect(leaksIn(sent(await piAnswers(file, pose)))).toEqual(inContext);
    await mask(file);
    expect(await found(file)).toEqual([]);
    const run = await piAnswers(file, pose);
    expect(run.outcome).toEqual(ANSWERED);
    expect(leaksIn(sent(run))).toEqual([]);
    expect(sent(run)).toContain('Deploy with [masked]');
    await undo(file);
    expect(said(file)).toEqual(original);
  });

  test('takes out signed and bound reasoning, and gives it back', async () => {
    const lead = (at) => [thinking(at === 5 ? `The key is ${SECRETS.anthropic}` : `T${at}`)];
    const file = app.home.save(longSession({ tokens: 5000, model: 'claude-opus-5-5', lead }).script);
    const original = said(file);
    await mask(file);
    const run = await piAnswers(file);
    expect(run.outcome).toEqual(ANSWERED);
    expect(leaksIn(sent(run))).toEqual([]);
    await undo(file);
    expect(said(file)).toEqual(original);
  });

  test('holds through a restore, a recall, the tray and an export', async () => {
    const script = leaking();
    const [prompt, call, result] = script.entries.map(({ id }) => id);
    script.user(`Again with ${SECRETS.database}`);
    const file = app.home.save(script);
    await mask(file);
    await write(file, await planOf(file, call, result));
    const { view, tip } = await app.look(file);
    const recalled = await app.service.workspace.sessions.read(view, (session) =>
      recall(contextAt(session, session.find(tip)), { block: 'c0001' }, 1e6),
    );
    expect(recalled).toContain('psql');
    await write(file, { kind: 'restore', blockId: 'c0001' });
    await pick(file, prompt, result);
    const exported = app.home.run('export', file, '--jsonl').stdout;
    expect(exported).toContain('"kind":"mask"');
    expect(leaksIn(recalled + sent(await piAnswers(file)) + (await trayText()) + exported)).toEqual([]);
  });

  test('holds in the export of another branch, where nothing shows the secret to be one', async () => {
    const script = new Script();
    const bare = script.user(`Try ${SECRETS.database}`);
    script.tool('bash', { command: `psql postgres://admin:${SECRETS.database}@db.internal/shop` }, 'Connected');
    const file = app.home.save(script);
    await mask(file);
    expect(app.home.run('export', file, '--leaf', bare).stdout).toContain('Try [masked]');
  });

  test('finds a password that a summary quotes without its name', async () => {
    const script = leaking();
    const [, call, result] = script.entries;
    script.entries.splice(3);
    script.leaf = result.id;
    delete result.message.details;
    script.assistant('Deployed.');
    const file = app.home.save(script);
    const plan = await planOf(file, call.id, result.id);
    plan.ranges[0].summary = `Connected with ${SECRETS.database}`;
    await write(file, plan);
    await mask(file);
    expect(JSON.stringify(said(file))).toContain('Connected with [masked]');
  });

  test('a suggestion lists no password among the names that it cut', async () => {
    const script = new Script();
    const passwords = Array.from({ length: 14 }, (_, at) => `${SECRETS.database}x${at}y`);
    for (const [at, password] of passwords.entries()) {
      script.user(`Set up shop ${at}`);
      script.tool('write', { path: `.env${at}`, content: `DB_PASSWORD=${password}\n${logOf('env')}` }, 'ok');
      script.assistant('It is set up.');
    }
    addWork(script, 8).assistant('Done.');
    const { path } = app.home.json('continue', app.home.save(script), '--target', '20%');
    expect(readFileSync(path, 'utf8')).toContain('; had: ');
    expect(app.home.run('export', path).stdout).not.toContain(SECRETS.database);
  });

  test('mixes with grafts and suggested commits, and every step goes back exactly', async () => {
    const script = addWork(leaking(), 24);
    script.assistant('Done.');
    const file = app.home.save(script);
    const suggest = (target) => {
      const plan = app.home.write('plan.json', app.home.run('suggest', file, '--target', target).stdout);
      app.home.json('commit', file, plan, '--yes');
    };
    const steps = [
      () => graft(file, `Use ${SECRETS.github}`),
      () => mask(file),
      () => suggest('50%'),
      () => graft(file),
      () => graft(file),
      () => suggest('40%'),
    ];
    const earlier = [];
    for (const step of steps) {
      earlier.unshift(said(file));
      await step();
    }
    const run = await piAnswers(file);
    expect(run.outcome).toEqual(ANSWERED);
    expect(Object.values(SECRETS).filter((secret) => sent(run).includes(secret))).toEqual([]);
    for (const messages of earlier) {
      await undo(file);
      expect(said(file)).toEqual(messages);
    }
    expect(await historyIn(file)).toEqual([]);
  });

  test('says that a shell command is beyond edits, and a new session masks it', async () => {
    const script = new Script();
    script.user('Look at the keys');
    script.bash('cat .env', `KEY=${SECRETS.anthropic}`);
    const file = app.home.save(script);
    const [{ isInReach, ...secret }] = await found(file);
    expect(isInReach).toBe(false);
    await expect(mask(file)).rejects.toThrow('No message that Pi lets an edit change');
    const { view, tip } = await app.look(file);
    const made = pathOf(await app.call('continueSession', { view, leafId: tip, secrets: [secret] }));
    expect(readFileSync(made, 'utf8')).toContain('KEY=[masked]');
  });
});
