// Compresses each long session in the window, has real Pi go on in it, and undoes: check-compression.js FOLDER
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import { launchApp } from '../e2e/fixtures.js';
import { Workbench } from '../e2e/workbench.js';
import { Home } from '../test/support/home.js';
import { ANSWERED, LEGACY_PI, piAnswers } from '../test/support/pi.js';

const LONG = ['public/v1-long', 'public/v1-two-compactions', 'public/v3-cjk-broken-line', 'long/v3-cjk-long'];

/** A copy in today's format, with its whole history. */
function copyOf(home, source) {
  const copy = home.write(`copies/${basename(source)}`, readFileSync(source));
  if (home.json('doctor', copy).length > 0) home.json('doctor', copy, '--repair', '--yes');
  return basename(source).startsWith('v1') ? home.json('upgrade', copy).path : copy;
}

/** A provider that counts this context as the real one did, and whose window it fills to 99%. */
async function providerFor(file, messages) {
  const { usage } = messages.findLast((message) => message.usage?.output > 0 && message.stopReason !== 'aborted');
  const tokens = usage.input + usage.cacheRead + usage.cacheWrite + usage.output;
  const { readings } = await piAnswers(file, { window: 1e7, charsPerToken: 1 });
  return { window: Math.ceil(tokens / 0.99), charsPerToken: readings[0].input / tokens };
}

for (const name of LONG) {
  test(`${name}, at 99% of its window, is compressed, answered three times and given back`, async (t) => {
    const home = new Home();
    t.after(() => home.remove());
    const file = copyOf(home, join(process.argv[2], `${name}.jsonl`));
    const original = home.json('context', file).messages;
    const provider = await providerFor(file, original);
    assert.ok((await piAnswers(file, provider)).compacted, 'with no commit, Pi compacts');

    const { app, page } = await launchApp(home, [file]);
    try {
      const bench = await Workbench.open(page);
      await bench.suggest();
      await bench.commit();
      const prompts = ['One', 'Two', 'Three'];
      const { outcome, readings } = await piAnswers(file, { ...provider, prompts, inPlace: true });
      assert.deepEqual(outcome, ANSWERED);
      t.diagnostic(`window ${provider.window}, requests ${readings.map(({ input }) => input).join(', ')}`);
      await bench.undo();
    } finally {
      await app.close();
    }
    const restored = home.json('context', file).messages.filter(({ role }) => role !== 'system');
    const spoken = original.filter(({ role }) => role !== 'system');
    assert.deepEqual(restored.slice(0, -6), spoken);
  });
}

for (const name of LONG) {
  test(`${name}, at 99% of its window, goes on in a new session with Pi 0.84 alone`, async (t) => {
    const home = new Home();
    t.after(() => home.remove());
    const file = copyOf(home, join(process.argv[2], `${name}.jsonl`));
    const provider = await providerFor(file, home.json('context', file).messages);
    const { path, tokensAfter } = home.json('continue', file, '--depth', 'balanced');
    const { outcome, readings } = await piAnswers(path, { ...provider, pi: LEGACY_PI, prompts: ['One', 'Two'] });
    assert.deepEqual(outcome, ANSWERED);
    t.diagnostic(`window ${provider.window}, estimate ${tokensAfter}, first request ${readings[0].input}`);
  });
}
