import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { failedChangesOf } from '../../src/core/change/failed-changes.ts';
import { sessionOf } from '../../src/core/session/session.ts';
import { pathTo } from '../../src/core/session/tree.ts';
import { ROOT } from '../support/home.js';
import { scriptedProvider, whatPiSends } from '../support/pi.js';
import { RpcPi } from '../support/rpc-pi.js';
import { Script } from '../support/script.js';
import { resumedBy, useService } from '../support/service.js';

const app = useService();
const COMMITS = process.env.COPPICE_TEST_LONG ? 1000 : 100;

test(`two Coppice processes and a real Pi share one file for ${COMMITS} commits`, async () => {
  const { home } = app;
  const script = new Script({ cwd: home.path });
  script.user('Take notes');
  for (let note = 0; note < COMMITS; note++) {
    script.assistant(`NOTE ${note}.`);
    script.leaf = script.entries.at(-1).id = `note-${note}`;
  }
  for (let turn = 0; turn < 3; turn++) {
    script.user('Go on');
    script.assistant('Yes');
  }
  const file = home.save(script);
  const provider = await scriptedProvider(home);
  const pi = await RpcPi.start(home, file, { extensions: [] });

  let [prompts, isDone] = [0, false];
  const talking = (async () => {
    for (; !isDone; await setTimeout(Math.random() * COMMITS)) await pi.prompt(`PROMPT ${prompts++}.`);
  })();
  const writer = (parity) =>
    promisify(execFile)(process.execPath, [join(ROOT, 'test/support/rival-writer.js'), file, COMMITS / 2, parity], {
      env: home.env,
    });
  let tallies;
  try {
    tallies = (await Promise.all([0, 1].map(writer))).map(({ stdout }) => JSON.parse(stdout));
  } finally {
    isDone = true;
    await talking;
    await pi.prompt(`PROMPT ${prompts++}.`);
    await pi.stop();
    provider.close();
  }

  const [, ...entries] = readFileSync(file, 'utf8')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  const { skeleton } = sessionOf(entries);
  const commits = skeleton.batches.filter(({ change }) => change === 'commit');
  expect(commits).toHaveLength(COMMITS);
  for (const { complete, first, last, steps } of commits) expect([complete, last - first + 1]).toEqual([true, steps]);
  expect(JSON.stringify(resumedBy(file)).match(/PROMPT \d+\./g)).toHaveLength(prompts);

  // Had everything stopped after any one write of ours, Pi's newest line would be resumed, or the doctor would say so.
  let overtakes = 0;
  for (const { first, last } of skeleton.batches) {
    const newest = entries.findLastIndex(({ coppice }, at) => at < first && !coppice);
    if (pathTo(skeleton, last).includes(newest)) continue;
    overtakes++;
    expect(failedChangesOf(sessionOf(entries.slice(0, last + 1)).skeleton).map(({ kind }) => kind)).toContain(
      'overtook',
    );
  }

  const { failedChanges, write } = await app.look(file);
  expect(failedChanges.map(({ kind }) => kind)).toEqual(Array(COMMITS).fill('left-behind'));
  await write(failedChanges[0].settle.through);
  const { text, faults } = await whatPiSends(file);
  expect([faults, text.match(/NOTE \d+\./g).length]).toEqual([[], COMMITS - 1]);
  if (process.env.COPPICE_TEST_LONG) console.log({ prompts, lines: entries.length, overtakes, tallies });
}, 900_000);
