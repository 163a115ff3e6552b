// Whole commands at ten times the input, against their own time for the usual input.
import { timeCommand } from './support/measure.js';
import { tenfoldRow } from './support/tenfold.js';
import { scratch, workload } from './support/workloads.js';

const megabytes = (bytes) => `${(bytes / 1e6).toLocaleString('en', { maximumSignificantDigits: 2 })} MB`;

const time = (dataDir, args) => timeCommand(args, { COPPICE_DATA_DIR: dataDir });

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
    COMMANDS.map((words) => tenfoldRow(`coppice ${words.join(' ')}`, onSession(...words), name)),
  ),
  tenfoldRow('coppice search file:PATH', fileHistory, 'S', 'L'),
];
