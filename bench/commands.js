// Whole commands at ten times the input, against their own time for the usual input.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { COPPICE } from '../test/support/home.js';
import { scratch, workload } from './support/workloads.js';

const megabytes = (bytes) => `${(bytes / 1e6).toLocaleString('en', { maximumSignificantDigits: 2 })} MB`;

/** The doctor ends with 1 when it finds something. */
function time(dataDir, args) {
  const env = { ...process.env, COPPICE_DATA_DIR: dataDir };
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, [COPPICE, ...args], { env, maxBuffer: Infinity });
  const ms = performance.now() - started;
  assert.ok(stdout.length > 0 && (status === 0 || args[0] === 'doctor'), String(stderr));
  return ms;
}

/** With an empty data folder, so that nothing is cached. */
const onSession =
  (command, ...options) =>
  (name) =>
  () => {
    const { file, bytes } = workload(name);
    return { ms: time(scratch('commands'), [command, file, ...options]), note: megabytes(bytes) };
  };

/** The round that warms the caches makes the index. */
function fileHistory(name) {
  let dataDir;
  return () => {
    const { sessionsDir, bytes } = workload(name);
    dataDir ??= scratch(`history-${name}`);
    const args = ['search', 'file:index.js', '--json', '--sessions', sessionsDir];
    return { ms: time(dataDir, args), note: megabytes(bytes) };
  };
}

const row = (title, side, usual, tenfold = `${usual}10`) => ({
  title: `${title}, in ${tenfold}`,
  coppice: side(tenfold),
  peerName: usual,
  peer: side(usual),
  within: 10,
  runs: 3,
});

const COMMANDS = [
  ['suggest'],
  ['story', '--json'],
  ['changes', '--json'],
  ['doctor', '--json'],
  ['export'],
  ['export', '--jsonl'],
  ['export', '--html'],
];

export const rows = [
  ...['M', 'U'].flatMap((name) =>
    COMMANDS.map((words) => row(`coppice ${words.join(' ')}`, onSession(...words), name)),
  ),
  row('coppice search file:PATH', fileHistory, 'S', 'L'),
];
