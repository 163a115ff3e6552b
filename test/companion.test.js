import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, readdirSync, readFileSync, renameSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { announcedPis, reach } from '../src/main/companion/running.ts';
import { createService } from '../src/main/service/service.ts';
import { COPPICE, Home, ROOT } from './support/home.js';
import { LEGACY_PI, PI, scriptedProvider } from './support/pi.js';
import { COMPANION, RpcPi } from './support/rpc-pi.js';
import { shopSession } from './support/shop.js';

vi.setConfig({ testTimeout: 90_000 });
const soon = (read) => expect.poll(read, { timeout: 30_000 });

let home, shop, file, provider, answer, pis, app, board;

beforeEach(async () => {
  home = new Home();
  vi.stubEnv('COPPICE_DATA_DIR', home.dataDir);
  vi.stubEnv('HOME', home.path);
  vi.stubEnv('PI_CODING_AGENT_DIR', home.agentDir);
  shop = shopSession(home.path);
  file = home.save(shop.script);
  answer = () => ({ text: 'ok' });
  provider = await scriptedProvider(home, (...args) => answer(...args), { otherModels: ['thinker'], thinks: true });
  pis = [];
  board = [];
  app = createService({ file }, ({ name, payload }) => name === 'inPiChanged' && (board = payload));
  app.workspace.store.set('settings', { piPath: PI });
  await call('sessionsInPi');
});

afterEach(async () => {
  await Promise.all(pis.map((pi) => pi.stop()));
  await app.workspace.close();
  provider.close();
  home.remove();
  vi.unstubAllEnvs();
});

async function call(name, input = {}) {
  const reply = await app.dispatch(name, input);
  if (!reply.ok) throw new Error(reply.reason.text);
  return reply.value;
}

const start = async (options) => pis[pis.push(await RpcPi.start(home, file, options)) - 1];
const entries = () => readFileSync(file, 'utf8').trim().split('\n').map(JSON.parse);
const sent = () => JSON.stringify(provider.requests.at(-1).messages);
const count = (text, part) => text.split(part).length - 1;

async function write(change) {
  const session = app.workspace.handles.grantFile(file);
  const { epoch } = await call('shape', { session });
  return call('write', { view: { session, epoch }, tip: entries().at(-1).id, request: crypto.randomUUID(), change });
}

const commit = (deletions = [], summary = 'THE-SUMMARY') =>
  write({
    kind: 'commit',
    anchor: shop.script.leaf,
    ranges: [{ start: shop.reads[0].call, end: shop.reads[3].call, topic: 'Reading', summary }],
    deletions,
    mode: 'standard',
  });

function expectCompressed() {
  expect(count(sent(), 'THE-SUMMARY')).toBe(1);
  expect(sent()).not.toMatch(/ORIGINAL-[1-4]/);
  expect(sent()).toContain('ORIGINAL-6');
  expect(provider.refusals).toEqual([]);
}

/** Starts a run whose reply waits until the returned function is called. */
async function keepBusy(pi) {
  const reply = Promise.withResolvers();
  answer = () => reply.promise;
  const settled = pi.prompt('WHILE-BUSY');
  await soon(() => board[0]?.busy).toBe(true);
  return () => (reply.resolve({ text: 'BUSY-REPLY' }), settled);
}

const SLOW_RELOAD = `pi.on('session_before_switch', async (_, ctx) => void (await ctx.ui.confirm('reloading', '')));`;
const extension = (name, body) => home.write(`${name}.js`, `export default function (pi) { ${body} }`);

describe.each([
  ['Pi', PI],
  ['Pi 0.84', LEGACY_PI],
])('a running %s', (_, bin) => {
  test('sends the summary in its next request, and recalls the originals by page', async () => {
    const pi = await start({ pi: bin });
    await pi.prompt('BEFORE');
    await commit([{ kind: 'entry', entryId: shop.reads[4].call }]);
    await pi.prompt('AFTER');
    expectCompressed();
    expect(sent()).toMatch(/BEFORE.*AFTER/);
    expect(sent()).not.toContain('ORIGINAL-5');

    const first = provider.requests.length;
    answer = (_, at) => (at === first ? { calls: [['coppice_recall', { block: 'c0001' }]] } : { text: 'ok' });
    await pi.prompt('Look it up');
    expect(sent()).toMatch(/ORIGINAL-1.*END-4/);
    expect(pi.errors).toEqual([]);
  });

  test('sends a graft in its next request, and no longer once that is undone', async () => {
    const pi = await start({ pi: bin });
    const [entryId] = (await write({ kind: 'graft', title: 'Rounding', text: 'THE-GRAFT' })).entryIds;
    await pi.prompt('AFTER');
    expect(sent()).toMatch(/THE-GRAFT.*AFTER/);
    await write({ kind: 'undo', entryId });
    await pi.prompt('LATER');
    expect(sent()).toMatch(/AFTER.*LATER/);
    expect(sent()).not.toContain('THE-GRAFT');
    expect(provider.refusals).toEqual([]);
  });

  test('takes a commit made while it is busy once it is idle, and loses nothing', async () => {
    const pi = await start({ pi: bin });
    const finish = await keepBusy(pi);
    const written = commit();
    await soon(() => board[0].waiting).toBe(true);
    expect(entries().some((entry) => entry.coppice)).toBe(false);
    await finish();
    await written;
    await pi.prompt('AFTER');
    expectCompressed();
    expect(sent()).toMatch(/WHILE-BUSY.*BUSY-REPLY.*AFTER/);
  });

  test('sends prompts that arrive during the reload after it, in order', async () => {
    const pi = await start({ pi: bin, extensions: [COMPANION, extension('slow', SLOW_RELOAD)] });
    const written = commit();
    const { id } = await pi.next(({ method }) => method === 'confirm');
    await pi.command('TYPED-1');
    await pi.command('TYPED-2');
    expect(provider.requests).toEqual([]);
    pi.send({ type: 'extension_ui_response', id, confirmed: true });
    await written;
    await soon(() => provider.requests.length && sent()).toMatch(/TYPED-1.*TYPED-2/);
    expectCompressed();
  });

  test.each(['a commit', '/coppice reload'])(
    'keeps the model and thinking level that were chosen after it started: %s',
    async (cause) => {
      const pi = await start({ pi: bin, args: ['--thinking', 'off'] });
      await pi.call({ type: 'set_model', provider: 'scripted', modelId: 'thinker' });
      await pi.call({ type: 'set_thinking_level', level: 'high' });
      await pi.prompt('BEFORE');
      await (cause === 'a commit' ? commit() : pi.command(cause));
      await pi.prompt('AFTER');
      const [before, after] = provider.requests;
      expect(after).toMatchObject({ model: 'thinker', thinking: { ...before.thinking, type: 'enabled' } });
      expect(pi.errors).toEqual([]);
    },
  );

  test('takes a commit and its undo after its project folder has moved', async () => {
    const project = dirname(home.write('project/README', ''));
    shop = shopSession(project);
    file = home.save(shop.script);
    const pi = await start({ pi: bin });
    renameSync(project, `${project}-moved`);
    await commit();
    await pi.prompt('AFTER');
    expectCompressed();
    await write({ kind: 'undo', entryId: entries().find((entry) => entry.customType === 'midcompact-state').id });
    await pi.prompt('AGAIN');
    expect(sent()).toMatch(/ORIGINAL-1.*AFTER.*AGAIN/);
    expect(pi.errors).toEqual([]);
  });

  test('is shown as working during a shell command and during /compact', async () => {
    const pi = await start({ pi: bin });
    const ran = pi.call({ type: 'bash', command: 'until [ -e go ]; do sleep 0.1; done' });
    await soon(() => board[0]?.busy).toBe(true);
    home.write('go', '');
    await ran;
    await soon(() => board[0].busy).toBe(false);

    await pi.prompt('word '.repeat(30_000));
    await pi.prompt('Go on');
    await soon(() => board[0].busy).toBe(false);
    const summary = Promise.withResolvers();
    answer = () => summary.promise;
    const compacted = pi.call({ type: 'compact' });
    await soon(() => board[0].busy).toBe(true);
    summary.resolve({ text: 'Summary.' });
    expect(await compacted).toMatchObject({ success: true });
    await soon(() => board[0].busy).toBe(false);
  });

  // pi-midcompact is stood in for by an extension that projects by message keys as it does.
  test.each(['before', 'after'])('applies nothing twice with a key projection loaded %s ours', async (order) => {
    await commit();
    const other = home.write(
      'other.ts',
      `import { matchBlocks } from ${JSON.stringify(join(ROOT, 'src/core/midcompact/projection.ts'))};
       import { summaryMessage } from ${JSON.stringify(join(ROOT, 'src/core/midcompact/summary.ts'))};
       export default (pi) => pi.on('context', ({ messages }, ctx) => {
         const { data } = ctx.sessionManager.getBranch().findLast((entry) => entry.customType === 'midcompact-state');
         for (const { block, start, end } of matchBlocks(messages, data.blocks).reverse())
           messages.splice(start, end - start, summaryMessage(block, messages[start].timestamp));
         return { messages };
       });`,
    );
    const pi = await start({ pi: bin, extensions: order === 'before' ? [other, COMPANION] : [COMPANION, other] });
    await pi.prompt('AFTER');
    expectCompressed();
    expect(sent().includes('Use midcompact(')).toBe(bin === LEGACY_PI && order === 'before');
    expect(pi.errors).toEqual([]);
  });
});

test('a label and "resume here" reach the running Pi', async () => {
  const pi = await start();
  await write({ kind: 'label', entryId: shop.decision, label: 'cents' });
  expect(JSON.stringify((await pi.call({ type: 'get_tree' })).data)).toContain('"label":"cents"');
  await write({ kind: 'resume', entryId: shop.later[1][0] });
  await pi.next(({ method, text }) => method === 'set_editor_text' && text === 'Run it', 0);
  await pi.prompt('ANOTHER-WAY');
  expect(sent()).toMatch(/Add a test.*ANOTHER-WAY/);
  expect(sent()).not.toContain('Run it');
});

test('after /tree, a commit must be reviewed again and a label leaves Pi where it is', async () => {
  const back = extension('back', `pi.registerCommand('back', { handler: (id, ctx) => ctx.navigateTree(id) });`);
  const pi = await start({ extensions: [COMPANION, back] });
  await pi.command(`/back ${shop.decision}`);
  await expect(commit()).rejects.toThrow('Review it again');
  await write({ kind: 'label', entryId: shop.task, label: 'start' });
  await pi.prompt('AFTER');
  expect(sent()).toContain('integer cents');
  expect(sent()).not.toContain('Add a test');
});

test('a commit waits for a shell command of the user', async () => {
  const pi = await start();
  const ran = pi.call({
    type: 'bash',
    command: 'echo started; until [ -e go ]; do sleep 0.1; done; echo SHELL-$((1+1))',
  });
  await pi.next(({ type }) => type === 'bash_execution_update');
  const written = commit();
  await soon(() => board[0].waiting).toBe(true);
  home.write('go', '');
  await Promise.all([ran, written]);
  await pi.prompt('AFTER');
  expectCompressed();
  expect(sent()).toContain('SHELL-2');
});

test('a commit that another extension writes past is made again', async () => {
  const rival = extension(
    'rival',
    `pi.on('session_before_switch', () => {
       if (!globalThis.wrote) pi.sendMessage({ customType: 'note', content: 'RIVAL-NOTE', display: true });
       globalThis.wrote = true;
     });`,
  );
  const pi = await start({ extensions: [COMPANION, rival] });
  await commit();
  await pi.prompt('AFTER');
  expectCompressed();
  expect(sent()).toContain('RIVAL-NOTE');
});

test('a reload that another extension forbids is reported', async () => {
  await start({
    extensions: [COMPANION, extension('no', `pi.on('session_before_switch', () => ({ cancel: true }));`)],
  });
  await expect(commit()).rejects.toThrow('could not reload');
  await soon(() => board[0].behind).toBe(true);
});

test('a question that holds up the reload holds up Pi, and not the app', async () => {
  const pi = await start({ extensions: [COMPANION, extension('slow', SLOW_RELOAD)] });
  await commit();
  expect(board[0].busy).toBe(true);
  await pi.command('KEPT');
  const { id } = await pi.next(({ method }) => method === 'confirm', 0);
  pi.send({ type: 'extension_ui_response', id, confirmed: true });
  await soon(() => provider.requests.length && sent()).toContain('KEPT');
  expectCompressed();
});

test('a commit takes the place of an earlier one that still waits', async () => {
  const pi = await start();
  const finish = await keepBusy(pi);
  const replaced = expect(commit([], 'OLD-WORDS')).rejects.toThrow('took its place');
  await soon(() => board[0].waiting).toBe(true);
  const written = commit();
  await replaced;
  await finish();
  await written;
  await pi.prompt('AFTER');
  expectCompressed();
  expect(readFileSync(file, 'utf8')).not.toContain('OLD-WORDS');
});

describe('without the extension', () => {
  const notices = () => home.json('doctor', file).map(({ message }) => message);
  const undo = () =>
    write({ kind: 'undo', entryId: entries().findLast((entry) => entry.customType === 'midcompact-state').id });

  test('a commit that was undone is not offered again, and one that stands is named', async () => {
    const pi = await start({ extensions: [] });
    await commit();
    await undo();
    await pi.prompt('PAST-BOTH');
    expect(notices()).toEqual([]);

    await commit();
    await write({ kind: 'reword', blockId: 'c0001', topic: 'Other', summary: 'REWORDED' });
    await pi.prompt('PAST-ALL');
    expect(notices()).toEqual(
      ['the commit “Reading”', 'the new wording of c0001'].map((name) => expect.stringContaining(name)),
    );
  });

  test('an undo that is left behind alone is named, and can be applied again', async () => {
    await commit();
    const pi = await start({ extensions: [] });
    await undo();
    await pi.prompt('PAST-IT');
    await pi.stop();
    expect(notices()).toEqual([expect.stringContaining('the undo of the commit “Reading”')]);
    home.json('doctor', file, '--reapply', '--yes');
    await (await start({ extensions: [] })).prompt('AFTER');
    expect(sent()).toMatch(/ORIGINAL-1.*PAST-IT.*AFTER/);
  });
});

test('stopping the wait writes nothing and leaves Pi working', async () => {
  const pi = await start();
  const finish = await keepBusy(pi);
  const refused = expect(commit()).rejects.toThrow('stopped waiting');
  await soon(() => board[0].waiting).toBe(true);
  await call('stopWaiting', { session: board[0].session });
  await refused;
  await finish();
  await pi.prompt('AFTER');
  expect(sent()).toMatch(/ORIGINAL-1.*AFTER/);
  expect(entries().some((entry) => entry.coppice)).toBe(false);
});

test('a suspended Pi is not written past', async () => {
  const pi = await start();
  pi.child.kill('SIGSTOP');
  await expect(commit().finally(() => pi.child.kill('SIGCONT'))).rejects.toThrow('does not answer');
  expect(entries().some((entry) => entry.coppice)).toBe(false);
});

test('an app that dies while Pi holds its input lets the prompt through', async () => {
  const pi = await start();
  const socket = await reach(announcedPis()[0]);
  socket.write('{"type":"hold"}\n');
  await once(socket, 'data');
  await pi.command('KEPT');
  expect(provider.requests).toEqual([]);
  socket.destroy();
  await soon(() => provider.requests.length && sent()).toContain('KEPT');
});

test('a Pi whose extension was removed takes one last change, with its kept prompt', async () => {
  await call('installCompanion', { installed: true });
  const pi = await start({ extensions: [extension('slow', SLOW_RELOAD)] });
  await call('installCompanion', { installed: false });
  const written = commit();
  const { id } = await pi.next(({ method }) => method === 'confirm');
  await pi.command('KEPT');
  pi.send({ type: 'extension_ui_response', id, confirmed: true });
  await written;
  await soon(() => provider.requests.length && sent()).toContain('KEPT');
  expectCompressed();
  expect(announcedPis()).toEqual([]);
});

test('the app undoes a verbatim compaction that Pi made', async () => {
  const pi = await start();
  await pi.command('/coppice compact');
  await write({ kind: 'undo', entryId: entries().find((entry) => entry.customType === 'coppice-deletion').id });
  await pi.prompt('AFTER');
  expect(count(sent(), 'ORIGINAL-')).toBe(6);
});

test('the command line reaches a running Pi too', async () => {
  const pi = await start();
  const plan = home.write(
    'plan.json',
    JSON.stringify({ ranges: [{ start: 'a2', end: 'a5', summary: 'THE-SUMMARY' }] }),
  );
  await promisify(execFile)(process.execPath, [COPPICE, 'commit', file, plan, '--yes'], { env: home.env });
  await pi.prompt('AFTER');
  expectCompressed();
});

test('a block with no edits, as pi-midcompact writes it, is applied', async () => {
  await commit();
  const { data } = entries().find((entry) => entry.customType === 'midcompact-state');
  const known = shop.script.entries.length;
  shop.script.custom('midcompact-state', data);
  appendFileSync(file, shop.script.lines(known).replace(shop.script.leaf, 'plain'));
  await (await start()).prompt('AFTER');
  expectCompressed();
});

test('the channel is private, and a crashed Pi expires', async () => {
  const pi = await start();
  await soon(() => board).toMatchObject([{ busy: false }]);
  const running = join(home.dataDir, 'running');
  const notice = join(running, readdirSync(running)[0]);
  const { address } = JSON.parse(readFileSync(notice));
  expect([running, notice, dirname(address)].map((path) => statSync(path).mode & 0o077)).toEqual([0, 0, 0]);

  await keepBusy(pi);
  const written = commit();
  await soon(() => board[0].waiting).toBe(true);
  await pi.stop('SIGKILL');
  await written;
  await soon(() => board).toEqual([]);
  expect(readdirSync(running)).toEqual([]);
});

test('the app installs the extension with pi install, and /coppice then opens the session', async () => {
  await call('installCompanion', { installed: true });
  expect(await call('companionStatus')).toMatchObject({ installed: true });
  vi.stubEnv('DISPLAY', undefined);
  vi.stubEnv('WAYLAND_DISPLAY', undefined);
  const pi = await start({ extensions: [] });
  await pi.command('/coppice');
  await soon(() => pi.notices.join('\n')).toMatch(/^Coppice is at http:\/\/127\.0\.0\.1:/m);
  await soon(() => pi.notices).toContain('There is no display, so Coppice is served to your browser instead.');
  await call('installCompanion', { installed: false });
  expect(await call('companionStatus')).toMatchObject({ installed: false });
});

test('installing names a syntax error in Pi’s settings, and leaves them as they are', async () => {
  const broken = '{ "theme": "dark", }';
  const settings = home.write('.pi/agent/settings.json', broken);
  await expect(call('installCompanion', { installed: true })).rejects.toThrow('Pi cannot read its settings');
  expect(readFileSync(settings, 'utf8')).toBe(broken);
});

test.each([
  'git:example.com/team/trees',
  'git:git@example.com:team/trees.git@v1',
  'https://example.com/team/trees.git',
  'ssh://git@example.com:2222/team/trees',
  'git://example.com/team/trees',
])('a clone of %s counts as installed, so that Pi never gets two', async (source) => {
  home.write('.pi/agent/settings.json', JSON.stringify({ packages: [source] }));
  expect(await call('companionStatus')).toMatchObject({ installed: false });
  home.write('.pi/agent/git/example.com/team/trees/package.json', '{"name":"pi-coppice"}');
  expect(await call('companionStatus')).toMatchObject({ installed: true });
});
