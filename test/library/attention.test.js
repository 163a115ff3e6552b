import { appendFileSync, chmodSync, readFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { DAMAGE } from '../support/damage.js';
import { asking, filesHolding } from '../support/library.js';
import { LEGACY_PI, PI } from '../support/pi.js';
import { useService } from '../support/service.js';
import { usageOf } from '../support/usage.js';

const app = useService();
const attention = () => Object.fromEntries(app.home.json('list').map(({ title, attention }) => [title, attention]));
const onPosix = test.skipIf(process.platform === 'win32');

/** A launcher tells nothing of the package behind it. It logs each start. */
function launcher(pi = PI) {
  const log = join(app.home.path, 'starts');
  const path = app.home.write(
    'my bin/pi',
    `#!/bin/sh\necho "$1" >> "${log}"\nexec "${process.execPath}" "${pi}" "$@"\n`,
  );
  chmodSync(path, 0o755);
  vi.stubEnv('PATH', [dirname(path), '/usr/bin', '/bin'].join(delimiter));
  return { path, starts: () => readFileSync(log, 'utf8').trim().split('\n').length };
}

function filled(title, tokens, fields) {
  const script = asking(title);
  script.assistant('Done.', { ...usageOf(tokens, 10), model: 'claude-haiku-4-5', ...fields });
  return script;
}

test('a session that ends in a call or in an error needs attention, unless it is running', () => {
  const endings = {
    'ends in a reply': (script) => script.assistant('Done.', usageOf(900, 10)),
    'ends in a call': (script) => script.exchange([['bash', { command: 'ls' }]], [], usageOf(900, 10)),
    'ends in a result': (script) => script.tool('bash', { command: 'ls' }, 'a.ts'),
    'was stopped': (script) => script.assistant('', { stopReason: 'aborted' }),
    'ends in an error': (script) => script.assistant([], { stopReason: 'error', errorMessage: '529 Overloaded' }),
    'left its error behind': (script) => {
      const reply = script.assistant('Done.');
      script.assistant([], { stopReason: 'error' });
      script.leaf = reply;
      script.add({ type: 'session_info', name: '' });
    },
  };
  for (const [title, end] of Object.entries(endings)) {
    const script = asking('hi');
    script.user(title);
    end(script);
    app.home.save(script);
  }
  const running = asking('is running', { start: Date.now() });
  running.tool('bash', { command: 'npm test' });
  app.home.save(running);
  expect(attention()).toEqual({
    'ends in a reply': [],
    'ends in a call': ['interrupted'],
    'ends in a result': ['interrupted'],
    'was stopped': [],
    'ends in an error': ['failing'],
    'left its error behind': [],
    'is running': [],
  });
});

test('damaged is what the doctor calls harmful, and goes with a repair', async () => {
  const files = Object.entries(DAMAGE).map(([name, { text }]) => app.home.save(text(), name));
  const rows = app.home.json('list');
  const harms = async (path) => {
    const findings = await app.call('diagnose', { session: (await app.look(path)).session });
    return [path, findings.some(({ harmful }) => harmful)];
  };
  const verdicts = await Promise.all(rows.map(({ path }) => harms(path)));
  expect(rows.length).toBeGreaterThan(files.length / 2);
  expect(rows.map(({ path, attention }) => [path, attention.includes('damaged')])).toEqual(verdicts);

  const script = filled('Loses a call', 900);
  const file = app.home.save(script);
  expect(attention()['Loses a call']).toEqual([]);
  script.message({ role: 'toolResult', toolCallId: 'lost', toolName: 'read', content: [] });
  script.assistant('Done.', usageOf(1000, 10));
  appendFileSync(file, script.lines(2));
  expect(attention()['Loses a call']).toEqual(['damaged']);
  app.home.json('doctor', file, '--repair', '--yes');
  expect(attention()['Loses a call']).toEqual([]);
});

onPosix.each([
  ['current', PI],
  ['old', LEGACY_PI],
])('behind a launcher the %s Pi is asked for its windows once, and gives away no key', (_, pi) => {
  const { starts } = launcher(pi);
  const own = {
    baseUrl: 'http://127.0.0.1:9',
    api: 'openai-completions',
    apiKey: 'zqxjkey',
    headers: { a: 'zqxjkey' },
  };
  const models = [{ id: 'small', contextWindow: 8000 }];
  app.home.write('.pi/agent/models.json', JSON.stringify({ providers: { own: { ...own, models } } }));
  app.home.save(filled('half full', 100_000));
  app.home.save(filled('nearly full', 185_000));
  app.home.save(filled('past its window', 258_000));
  app.home.save(filled('a model of my own', 7500, { provider: 'own', model: 'small' }));
  app.home.save(filled('an unknown model', 900_000, { model: 'unheard-of' }));

  const expected = {
    'half full': [],
    'nearly full': ['full'],
    'past its window': ['full'],
    'a model of my own': ['full'],
    'an unknown model': [],
  };
  expect([attention(), attention(), starts()]).toEqual([expected, expected, 1]);
  expect(filesHolding(app.home.dataDir, 'zqxjkey')).toEqual([]);
});

onPosix('only Pi passes as Pi’s path, pasted with quotes and spaces or not', async () => {
  const { path } = launcher();
  const check = (typed) => app.call('checkPiPath', { typed });
  expect(await check(` "${path}" `)).toBe(path);
  expect(await check(PI)).toBe(PI);
  await expect(check(app.home.write('notes.txt', 'pi'))).rejects.toThrow('not a program');
  await expect(check(process.execPath)).rejects.toThrow('is not Pi');
  await expect(check(`${path}-absent`)).rejects.toThrow('no such file');
});
