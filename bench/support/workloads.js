import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../test/support/home.js';
import { inProcess } from './measure.js';

const SEED = Number(process.env.COPPICE_BENCH_SEED ?? 0);
if (!Number.isInteger(SEED) || SEED < 0) throw new Error('The seed must be a whole number.');
const BENCH = join(process.env.COPPICE_BENCH_DIR ?? join(ROOT, '.bench'), SEED ? `seed-${SEED}` : '');

/** `entries` is the mean of a long-tailed distribution, unless `exact`. `forks` is the share of turns that branch off. */
const SHAPES = {
  L: { sessions: 2000, entries: 170 },
  M: { sessions: 1, entries: 5000, exact: true },
  H: { sessions: 1, entries: 100_000, exact: true },
  B: { sessions: 1, entries: 100_000, exact: true, forks: 0.125 },
  S: { sessions: 200, entries: 170 },
  U: { sessions: 1, entries: 2000, exact: true, compacts: false },
  M10: { sessions: 1, entries: 50_000, exact: true },
  U10: { sessions: 1, entries: 20_000, exact: true, compacts: false },
  N: { sessions: 20_000, entries: 6 },
  L10: { sessions: 20_000, entries: 170 },
  H10: { sessions: 1, entries: 1_000_000, exact: true },
};

/**
 * A seeded workload, written on first use: `{ agentDir, sessionsDir, files, file, bytes }`. It is shared between runs,
 * so copy `file` before changing it.
 */
export function workload(name) {
  const agentDir = join(BENCH, name);
  if (!existsSync(agentDir)) {
    const partial = scratch(`${name}-partial`);
    const [module, writer] = name === 'C' ? ['./long-context.js', 'writeLongContext'] : ['./corpus.js', 'writeCorpus'];
    inProcess(import.meta.resolve(module), writer, [join(partial, 'sessions'), { ...SHAPES[name], seed: SEED }]);
    renameSync(partial, agentDir);
  }
  const sessionsDir = join(agentDir, 'sessions');
  const files = readdirSync(sessionsDir, { recursive: true })
    .filter((file) => file.endsWith('.jsonl'))
    .map((file) => join(sessionsDir, file));
  return { agentDir, sessionsDir, files, file: files[0], bytes: bytesIn(sessionsDir) };
}

/** An empty folder, removed when the run ends. */
export function scratch(name) {
  const folder = join(BENCH, `scratch-${process.pid}`, name);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  return folder;
}

export function bytesIn(folder) {
  return readdirSync(folder, { recursive: true }).reduce((sum, file) => sum + statSync(join(folder, file)).size, 0);
}

process.on('exit', () => rmSync(join(BENCH, `scratch-${process.pid}`), { recursive: true, force: true }));
