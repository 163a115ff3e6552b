import { readFileSync } from 'node:fs';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Home } from './support/home.js';
import { LEGACY_PI, scriptedProvider } from './support/pi.js';
import { COMPANION, RpcPi } from './support/rpc-pi.js';
import { shopSession } from './support/shop.js';

vi.setConfig({ testTimeout: 90_000 });

const OVERFLOW = {
  status: 400,
  error: { type: 'invalid_request_error', message: 'prompt is too long: 70000 tokens > 64000 maximum' },
};
const FULL = { text: 'ok', inputTokens: 62_500 };

let home, shop, file, provider, pi;

beforeEach(() => void (home = new Home()));
afterEach(async () => {
  await pi.stop();
  provider.close();
  home.remove();
});

/** The session is 60k tokens, and Pi compacts at 62k. `replies` answer the first requests. */
async function start({ replies = [], auto = true, listener = '', readChars = 40_000, bin } = {}) {
  shop = shopSession(home.path, { readChars });
  file = home.save(shop.script);
  provider = await scriptedProvider(home, (_, at) => replies[at] ?? { text: 'ok' }, {
    catalogWindow: 64_000,
    settings: { compaction: { enabled: true, reserveTokens: 2000, keepRecentTokens: 10 } },
  });
  const hooks = home.write(
    'hooks.js',
    `export default function (pi) {
       let ui;
       pi.on('session_start', (_, ctx) => void (ui = ctx.ui));
       const tell = (...words) => ui.notify('hook ' + words.join(' '));
       pi.events.on('coppice:before_compact', ({ reason, mode }) => tell('before', reason, mode));
       pi.events.on('coppice:compact', ({ reason, mode, fromExtension }) => tell('after', reason, mode, fromExtension));
       ${listener}
     }`,
  );
  pi = await RpcPi.start(home, file, { pi: bin, extensions: [COMPANION, hooks] });
  if (auto) await pi.command('/coppice auto on');
}

const entries = () => readFileSync(file, 'utf8').trim().split('\n').map(JSON.parse);
const kinds = () => entries().flatMap(({ type, customType }) => /compaction|deletion/.exec(customType ?? type) ?? []);
const hooks = () => pi.notices.filter((text) => text.startsWith('hook ')).map((text) => text.slice(5));
const sent = () => JSON.stringify(provider.requests.at(-1).messages);
const before = (body) => `pi.events.on('coppice:before_compact', (event) => { ${body} });`;

function expectVerbatim() {
  expect(kinds()).toEqual(['deletion']);
  expect(sent()).toMatch(/Fix the checkout total.*ORIGINAL-6.*integer cents/);
  expect(sent()).not.toContain('x END-1');
  expect(provider.refusals).toEqual([]);
}

test('the command shortens with no model, and a listener that throws fails nothing', async () => {
  const listener = `pi.events.on('coppice:compact', () => { throw new Error('after'); });
    ${before(`event.respondWith(Promise.reject(new Error('late'))); throw new Error('before');`)}`;
  await start({ auto: false, listener });
  await pi.command('/coppice compact 30');
  expect(provider.requests).toEqual([]);
  expect(hooks()).toEqual(['before manual standard', 'after manual standard false']);
  expect(pi.notices.join()).toContain('Compacted verbatim: about 60k → 42k');
  await pi.prompt('next');
  expectVerbatim();
  expect(JSON.stringify(home.json('context', file))).not.toContain('x END-1');
});

test('the command, run twice, is undone step by step', async () => {
  await start({ auto: false });
  const earlier = [];
  for (let times = 0; times < 2; times++) {
    earlier.push(home.json('context', file).messages);
    await pi.command('/coppice compact 30');
  }
  await pi.stop();
  for (const messages of earlier.toReversed()) {
    expect(home.json('context', file).messages).not.toEqual(messages);
    home.json('undo', file, '--yes');
    expect(home.json('context', file).messages).toEqual(messages);
  }
});

test('it takes the place of the summary at the threshold', async () => {
  await start({ replies: [FULL] });
  await pi.prompt('fill');
  await pi.prompt('next');
  expect(provider.requests).toHaveLength(2);
  expect(hooks()).toEqual(['before threshold standard', 'after threshold standard false']);
  expectVerbatim();
  expect(pi.errors).toEqual([]);
});

test('it also does in the middle of a run', async () => {
  await start({ replies: [{ ...FULL, calls: [['coppice_recall', {}]] }], readChars: 32_000 });
  await pi.prompt('fill');
  expect(provider.requests).toHaveLength(2);
  expectVerbatim();
});

test('until it is turned on, Pi summarises', async () => {
  await start({ replies: [FULL], auto: false });
  await pi.prompt('fill');
  expect([kinds(), hooks()]).toEqual([['compaction'], []]);
});

test('an overflow is retried after a deletion in critical_overflow mode', async () => {
  await start({ replies: [OVERFLOW, { text: 'RECOVERED' }] });
  await pi.prompt('overflow');
  expect(provider.requests).toHaveLength(2);
  expect(hooks()).toEqual(['before overflow critical_overflow', 'after overflow critical_overflow false']);
  expectVerbatim();
  expect(JSON.stringify(entries().at(-1))).toContain('RECOVERED');
});

test('it is retried once, and the next overflow is left to Pi', async () => {
  await start({ replies: [OVERFLOW, OVERFLOW, OVERFLOW] });
  await pi.prompt('overflow');
  expect(provider.requests).toHaveLength(2);
  await pi.prompt('again');
  expect(kinds()).toEqual(['deletion', 'compaction']);
});

test.each([
  ['deletion frees too little', { readChars: 400 }, 'Verbatim compaction frees about'],
  ['Pi is 0.84', { bin: LEGACY_PI }, 'needs Pi 0.87'],
  [
    'a request is empty',
    { listener: before('event.respondWith({ deletionRequest: { deletions: [] } });') },
    'is empty',
  ],
])("Pi's own compaction goes ahead when %s", async (_, options, reason) => {
  await start({ replies: [FULL], ...options });
  await pi.prompt('fill');
  expect(kinds()).toEqual(['compaction']);
  expect(entries().some(({ type }) => type === 'context_edit')).toBe(false);
  expect(pi.notices.at(-1)).toContain(reason);
});

test('a listener can cancel', async () => {
  await start({ replies: [FULL], listener: before('event.respondWith({ cancel: true });') });
  await pi.prompt('fill');
  expect([kinds(), hooks()]).toEqual([[], ['before threshold standard']]);
});

test('a listener can supply the deletion', async () => {
  const listener = before(`
    const { entryId } = event.preparation.entries.find(({ message }) => JSON.stringify(message).includes('ORIGINAL-3'));
    event.respondWith(Promise.resolve({ deletionRequest: { deletions: [{ kind: 'entry', entryId }] } }));`);
  await start({ listener });
  await pi.command('/coppice compact');
  await pi.prompt('next');
  expect(
    sent()
      .match(/(?<=ORIGINAL-)\d/g)
      .join(''),
  ).toBe('12456');
  expect(hooks().at(-1)).toBe('after manual standard true');
});

test('a listener cannot unprotect a message', async () => {
  const listener = before(`
    const [task] = event.preparation.entries;
    tell(task.protected, Reflect.set(task, 'protected', false), Reflect.set(task.message.content[0], 'text', ''));
    event.respondWith({ deletionRequest: { deletions: [{ kind: 'entry', entryId: task.entryId }] } });`);
  await start({ listener });
  pi.send({ type: 'prompt', message: '/coppice compact' });
  const { title } = await pi.next(({ method }) => method === 'confirm');
  expect(title).toContain('it is protected');
  expect(hooks().at(-1)).toBe('true false false');
  expect(kinds()).toEqual([]);
});
