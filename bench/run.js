// npm run bench -- [AREA...] [--runs N] [--only TEXT] [--seed N] [--session FILE]...
//
// An area is a file in this folder that exports `rows`, or `rowsFor` the real sessions that were named. A row is
//   { title, coppice, peer?, peerName?, faster? | within?, memoryShare?, runs?, warm? }
// `coppice` and `peer` do the work once and give { ms, mb?, note? }. They run in turn, after one round that warms the
// caches, unless the rows before have left them `warm`.
// The target is to be `faster` times as fast as the peer, or `within` so many times its time.
// A seed gives workloads of the same shapes with other contents, on which nothing was tuned.
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { median } from './support/measure.js';

/** Areas that need gigabytes of disk run only when they are named. */
const ON_REQUEST = ['scale'];

const options = {
  runs: { type: 'string' },
  only: { type: 'string', default: '' },
  seed: { type: 'string' },
  session: { type: 'string', multiple: true, default: [] },
};
const { values, positionals } = parseArgs({ options, allowPositionals: true });
if (values.seed) process.env.COPPICE_BENCH_SEED = values.seed;
const areas = readdirSync(import.meta.dirname)
  .filter((name) => name.endsWith('.js') && name !== 'run.js')
  .map((name) => name.slice(0, -3));
const unknown = positionals.find((area) => !areas.includes(area));
if (unknown) throw new Error(`There is no area "${unknown}". Choose from: ${areas.join(', ')}.`);

const round = (number) => number.toLocaleString('en', { maximumSignificantDigits: 3 });

function describe(samples) {
  const [ms, mb] = ['ms', 'mb'].map((figure) => median(samples.map((sample) => sample[figure])));
  const time = ms < 1000 ? `${round(ms)} ms` : `${round(ms / 1000)} s`;
  return [time, mb && `${Math.round(mb)} MB`, samples.at(-1).note].filter(Boolean).join(', ');
}

function judge({ faster, within, memoryShare }, ours, theirs) {
  const ratio = (figure) => median(ours.map((sample, at) => sample[figure] / theirs[at][figure]));
  const verdict = (met) => (met ? 'met' : 'MISSED');
  const time = ratio('ms');
  const parts = [within || time > 1 ? `${round(time)}× its time` : `${round(1 / time)}× faster`];
  if (faster) parts.push(`(target ${faster}× faster: ${verdict(1 / time >= faster)})`);
  if (within) parts.push(`(target ${within}×: ${verdict(time <= within)})`);
  if (memoryShare) {
    parts.push(
      `in ${round(ratio('mb'))} of its memory (target ${memoryShare}: ${verdict(ratio('mb') <= memoryShare)})`,
    );
  }
  return parts.join(' ');
}

async function measure(row) {
  const [ours, theirs] = [[], []];
  for (let run = row.warm ? 1 : 0; run <= Number(values.runs ?? row.runs ?? 5); run++) {
    const peer = await row.peer?.();
    const coppice = await row.coppice();
    if (run === 0) continue;
    ours.push(coppice);
    if (peer) theirs.push(peer);
  }
  const compared = theirs.length > 0 ? [`${row.peerName}: ${describe(theirs)}`, judge(row, ours, theirs)] : ['', ''];
  return [row.title, describe(ours), ...compared];
}

console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.versions.node}. Medians; memory is the peak.\n`);
console.log('| Work | Coppice | Compared with | Ratio |\n| --- | --- | --- | --- |');
for (const area of positionals.length > 0 ? positionals : areas.filter((name) => !ON_REQUEST.includes(name))) {
  const { rowsFor, rows = rowsFor(values.session) } = await import(`./${area}.js`);
  for (const row of rows.filter(({ title }) => title.includes(values.only))) {
    console.log(`| ${(await measure(row)).join(' | ')} |`);
  }
}
