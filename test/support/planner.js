import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { refOf } from '../../src/core/context/atoms.ts';
import { sumOf } from '../../src/core/figures.ts';
import { COPPICE, Home, ROOT } from './home.js';
import { scriptedProvider } from './pi.js';
import { RpcPi } from './rpc-pi.js';

const PI_LINK = join(ROOT, 'node_modules', '.bin', 'pi');

export const resultsIn = ({ messages }) =>
  messages.flatMap(({ content }) => content).filter(({ type }) => type === 'tool_result');
export const textOf = ({ content }) => (typeof content === 'string' ? content : content[0].text);

export const suggestWithAgent = (home, file, instruction = 'Go') =>
  new Promise((resolve) =>
    execFile(
      process.execPath,
      [COPPICE, 'suggest', file, '--agent', instruction],
      { env: { ...home.env, PATH: dirname(PI_LINK) + delimiter + home.env.PATH }, maxBuffer: Infinity },
      (error, stdout, stderr) => resolve({ status: error?.code ?? 0, stdout, stderr }),
    ),
  );

const SUMMARY = 'It says what was wanted, what was done and why, and what is still open. '.repeat(14);
const RANGES = 12;
const positionOf = (ref) => Number(ref.slice(1)) - 1;

/**
 * A model that knows only what it is sent, and works as the instructions say: it reads every page, summarises all but
 * the last turn in about twelve ranges, adds to each summary, and reports. `read` gets the refs that it was shown.
 */
function* thoroughModel(first, read) {
  const outline = textOf(first.messages[0]);
  const [, start, end, pages] = /read of all of (a\d+)–(a\d+) has (\d+|one)/.exec(outline);
  const starts = outline.match(/^a\d+/gm).map(positionOf);
  const reads = Array.from({ length: Number(pages) || 1 }, (_, at) => ['read', { start, end, page: at + 1 }]);
  const withReads = yield { calls: reads };
  for (const result of resultsIn(withReads))
    for (const [ref] of textOf(result).matchAll(/^a\d+(?= \[)/gm)) read.add(ref);

  const edges = Array.from({ length: RANGES + 1 }, (_, at) => starts[Math.floor((at * (starts.length - 1)) / RANGES)]);
  const barred = [...outline.matchAll(/protected: (.*)/g)].flatMap(([, refs]) => refs.split(' ').map(positionOf));
  const staying = [...new Set([...edges, ...barred])].filter((at) => at <= edges.at(-1)).sort((a, b) => a - b);
  const ranges = staying
    .slice(1)
    .flatMap((next, at) => (next - staying[at] > 2 ? { start: refOf(staying[at] + 1), end: refOf(next - 1) } : []));
  yield { calls: ranges.map((range) => ['plan', { op: 'add', ...range, topic: 'A phase', summary: SUMMARY }]) };
  yield { calls: ranges.map(({ start }) => ['plan', { op: 'update', range: start, append: 'One more fact.' }]) };
  yield { text: 'The draft is ready.' };
}

/** The input tokens of Pi's own compaction of a session, and of a plan by that model, as one provider counts them. */
export async function costsOf(sessionText) {
  const home = new Home();
  const [header, ...lines] = sessionText.split('\n');
  const text = [JSON.stringify({ ...JSON.parse(header), cwd: home.path }), ...lines].join('\n');
  const read = new Set();
  let answer = () => ({ text: SUMMARY });
  const provider = await scriptedProvider(home, (request) => answer(request), { window: 200_000 });
  try {
    const compacted = home.write('compacted.jsonl', text);
    const pi = await RpcPi.start(home, compacted, { extensions: [] });
    // Pi has brought an old file up to date by now.
    const file = home.write('planned.jsonl', readFileSync(compacted));
    await pi.call({ type: 'compact' }).finally(() => pi.stop());
    const compaction = sumOf(provider.readings.splice(0), ({ input }) => input);

    let model;
    answer = (request) => (model ??= thoroughModel(request, read)).next(request).value;
    const run = await suggestWithAgent(home, file);
    const inputs = provider.readings.map(({ input }) => input);
    if (run.status !== 0) throw new Error(run.stderr);
    const plan = JSON.parse(run.stdout);
    const commit = home.json('commit', file, home.write('plan.json', run.stdout), '--yes');
    return { ...run, compaction, inputs, plan, read, commit, requests: provider.requests };
  } finally {
    provider.close();
    home.remove();
  }
}
