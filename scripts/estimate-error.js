// How far Coppice's token estimates, and characters ÷ 4, are from the provider's figures: estimate-error.js FILE...
// No estimate here has seen the figure that it is compared with.
import { realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename } from 'node:path';
import { median } from '../bench/support/measure.js';
import { contextAt } from '../src/core/context/context.ts';
import { gaugeOf, measuredSteps, ratioOf, usageOf } from '../src/core/context/gauge.ts';
import { isUnsent, roughTokens } from '../src/core/session/message.ts';
import { Flag } from '../src/core/session/skeleton.ts';
import { SessionFile } from '../src/main/sessions/session-file.ts';

const STEPS_IN_RANGE = 5;
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** Each request after the first, estimated from the branch up to the entry before its reply. */
function requests(session) {
  const { prompt, parent, flags } = session.skeleton;
  const replies = [...prompt.keys()].filter((at) => prompt[at] > 0 && !(flags[at] & Flag.unsent)).slice(1);
  return replies.map((reply) => {
    const context = contextAt(session, parent[reply]);
    const sent = context.items.filter(({ message }) => !isUnsent(message));
    return {
      recorded: prompt[reply],
      ours: usageOf(gaugeOf(context), context.items),
      rough: sum(sent.map(({ message }) => roughTokens(message))),
    };
  });
}

/** Each run of five requests, estimated with the ratio of the other runs. */
function ranges(session) {
  const steps = measuredSteps(contextAt(session, session.skeleton.count - 1));
  return Array.from({ length: Math.floor(steps.length / STEPS_IN_RANGE) }, (_, at) => {
    const others = [...steps];
    const own = others.splice(at * STEPS_IN_RANGE, STEPS_IN_RANGE);
    const rough = sum(own.map((step) => step.rough));
    return { recorded: sum(own.map((step) => step.recorded)), ours: rough * ratioOf(others), rough };
  });
}

function errors(samples) {
  const error = (field) =>
    `${(median(samples.map((sample) => Math.abs(sample[field] / sample.recorded - 1))) * 100).toFixed(1)}%`;
  return samples.length > 0 ? [samples.length, error('ours'), error('rough')] : [0, '', ''];
}

console.log('| Session | Requests | Coppice | Characters ÷ 4 | Ranges | Coppice | Characters ÷ 4 |');
console.log('| --- | --- | --- | --- | --- | --- | --- |');
for (const path of process.argv.slice(2)) {
  const file = new SessionFile(realpathSync(path), { dataDir: tmpdir(), interactive: false });
  file.catchUp();
  file.use((session) =>
    console.log(`| ${[basename(path), ...errors(requests(session)), ...errors(ranges(session))].join(' | ')} |`),
  );
}
