// How far Coppice's token estimates, and characters ÷ 4, are from the provider's figures: estimate-error.js FILE...
// No estimate here has seen the figure that it is compared with.
import { realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename } from 'node:path';
import { median } from '../bench/support/measure.js';
import { contextAt } from '../src/core/context/context.ts';
import { isMeasured, TokenEstimator } from '../src/core/context/sizes.ts';
import { sumOf } from '../src/core/figures.ts';
import { isUnsent, roughTokens } from '../src/core/session/message.ts';
import { Kind } from '../src/core/session/skeleton.ts';
import { pathTo, tipOf } from '../src/core/session/tree.ts';
import { SessionFile } from '../src/main/sessions/session-file.ts';

const REQUESTS_IN_RANGE = 5;

const roughOf = (items) => sumOf(items, ({ message }) => (isUnsent(message) ? 0 : roughTokens(message)));
const repliesOf = ({ skeleton }) => [...pathTo(skeleton, tipOf(skeleton))].filter((at) => isMeasured(skeleton, at));
const estimatorAt = ({ skeleton, agent }, leaf) => new TokenEstimator(skeleton, pathTo(skeleton, leaf), agent);

/** Each request after the first, estimated from the branch up to the entry before its reply. */
function requests(session) {
  const { prompt, parent } = session.skeleton;
  return repliesOf(session)
    .slice(1)
    .map((reply) => ({
      recorded: prompt[reply],
      ours: estimatorAt(session, parent[reply]).size,
      rough: roughOf(contextAt(session, parent[reply]).items),
    }));
}

/** What each run of five requests added, estimated from its text and from what was known before it. */
function ranges(session) {
  const { prompt, kind } = session.skeleton;
  const replies = repliesOf(session).filter((_, at) => at % REQUESTS_IN_RANGE === 0);
  return replies.slice(1).flatMap((last, at) => {
    const first = replies[at];
    const { items, path } = contextAt(session, last);
    const recorded = prompt[last] - prompt[first];
    if (recorded <= 0 || path.some((entry) => entry > first && kind[entry] === Kind.compaction)) return [];
    const rough = roughOf(items.filter(({ entry }) => first <= entry && entry < last));
    return { recorded, ours: rough * estimatorAt(session, first).ratio, rough };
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
