// Checks the built command line against sessions that other programs wrote: check-sessions.js FOLDER
import assert from 'node:assert/strict';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { after, test } from 'node:test';
import { messageKey } from '../src/core/midcompact/message-key.ts';
import { readListing } from '../src/main/library/read-listing.ts';
import { Home } from '../test/support/home.js';
import { ANSWERED, oracle, piAnswers, whatPiSends } from '../test/support/pi.js';

const [midcompact, open, omp, field] = ['midcompact', 'public', 'omp', 'field'].map((name) =>
  join(process.argv[2], name),
);
const read = (file) => JSON.parse(readFileSync(file, 'utf8'));
const home = new Home();
after(() => home.remove());
const messageTokensIn = (file) => home.json('atoms', file).reduce((sum, { tokens }) => sum + tokens, 0);

test('message keys', () => {
  for (const { messageJson, key } of read(join(midcompact, 'keys.json')))
    assert.equal(messageKey(JSON.parse(messageJson)), key);
});

for (const name of readdirSync(midcompact).filter((file) => file.endsWith('.jsonl'))) {
  test(`atoms and projection of ${name}`, () => {
    const file = join(midcompact, name);
    const { leaf, atoms, projected } = read(file.replace(/jsonl$/, 'expected.json'));
    const fields = ({ ref, kind, compressible, entryIds, messageKeys }) => ({
      ref,
      kind,
      compressible,
      entryIds,
      messageKeys,
    });
    assert.deepEqual(home.json('atoms', file, '--leaf', leaf).map(fields), atoms.map(fields));
    assert.deepEqual(home.json('context', file, '--leaf', leaf).messages, projected);
  });
}

for (const name of readdirSync(open)) {
  const file = join(open, name);
  test(`${name} opens with Pi's context`, () => {
    const entries = oracle.parseSessionEntries(readFileSync(file, 'utf8'));
    oracle.migrateSessionEntries(entries);
    const { messages } = oracle.buildSessionContext(entries.slice(1));
    assert.deepEqual(home.json('context', file).messages, JSON.parse(JSON.stringify(messages)));
  });

  if (messageTokensIn(file) <= 30_000) continue;
  test(`the balanced plan for ${name} reclaims 60% of the messages, with no protocol fault`, async (t) => {
    const { path } = home.json('upgrade', home.write(`copies/${name}`, readFileSync(file)));
    if (home.json('doctor', path).length > 0) home.json('doctor', path, '--repair', '--yes');
    const messageTokens = messageTokensIn(path);
    const plan = home.write('plan.json', JSON.stringify(home.json('suggest', path)));
    const { tokensBefore, tokensAfter } = home.json('commit', path, plan, '--yes');
    t.diagnostic(`${tokensBefore} → ${tokensAfter} tokens`);
    assert.ok(tokensBefore - tokensAfter >= messageTokens * 0.6);
    assert.deepEqual((await whatPiSends(path)).faults, []);
  });
}

const dead = readdirSync(field).filter((name) => /^(dead-|no-header)/.test(name));
for (const file of [...dead.map((name) => join(field, name)), join(open, 'v3-cjk-broken-line.jsonl')]) {
  test(`Pi answers in ${basename(file)} after one repair`, async () => {
    const copy = home.write(`dead/${basename(file)}`, readFileSync(file));
    assert.notDeepEqual(home.json('doctor', copy), []);
    const { path = copy } = home.json('doctor', copy, '--repair', '--yes');
    assert.deepEqual(home.json('doctor', path), []);
    assert.deepEqual((await piAnswers(path)).outcome, ANSWERED);
  });
}

test('an oh-my-pi folder is found, read, searched and costed, and takes no commit', () => {
  cpSync(omp, join(home.path, '.omp', 'agent'), { recursive: true });
  const { name, messages } = read(join(omp, 'cart-icon.expected.json'));
  const [listed, ...others] = home.json('list');
  assert.deepEqual([listed.name, readListing(listed).summary.cost.toFixed(2), others], [name, '0.56', []]);
  assert.deepEqual(home.json('context', listed.path).messages, messages);
  assert.deepEqual(home.json('doctor', listed.path), []);
  assert.equal(home.json('search', 'fixed height')[0].path, listed.path);
  const plan = home.write('plan.json', JSON.stringify({ ranges: [{ start: 'a2', end: 'a3', summary: 'Fixed.' }] }));
  assert.match(home.run('commit', listed.path, plan, '--yes').stderr, /oh-my-pi would ignore/);
});
