// The sides of the library's rows, for a workload of any size.
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { sumOf } from '../../src/core/figures.ts';
import { needleOf } from './corpus.js';
import { inProcess, timeCommand } from './measure.js';
import { bytesIn, scratch, workload } from './workloads.js';

// Bundled as the app is. Running the TypeScript itself would add a compiler to the memory measured.
const { url: bundle } = inProcess(import.meta.resolve('./bundle.js'), 'bundle', ['library-work.js']);

const run = (...call) => inProcess(bundle, ...call);
const runPeer = (...call) => inProcess(import.meta.resolve('./library-peers.js'), ...call);

export const QUERIES = {
  'a rare word': [7, 300, 1200, 1999].map(needleOf),
  'a common word': ['session', 'function', 'error', 'return'],
  'a phrase': ['"tool call"', '"export function"', '"working directory"', '"throw new Error"'],
  'an identifier or a path': ['SessionManager', 'toolCallId', 'agent-session.js', 'BranchSumm'],
  'the middle of a word': ['ompactio', 'xtensio', 'eedle300en', 'trumen'],
  'two Chinese characters': ['超时', '订单', '报错', '结构'],
};

export const FILES = ['agent-session.js', 'core/session-manager.js', 'README.md', 'index.js'].map(
  (path) => `file:${path}`,
);

const kept = new Map();

/** A data folder. A kept one holds what earlier runs left in it. */
function dataDir(name, keep) {
  if (!keep || !kept.has(name)) kept.set(name, scratch(`data-${name}`));
  return kept.get(name);
}

export const pi = {
  list: (name) => () => {
    const { agentDir, files } = workload(name);
    return runPeer('piList', [files.length], { PI_CODING_AGENT_DIR: agentDir });
  },
  open: (name) => () => runPeer('piOpen', [workload(name).file]),
};

export const ripgrep = (name, queries) => () => ({ ms: runPeer('ripgrep', [workload(name).sessionsDir, queries]).ms });

export const coppice = {
  list: (name, keep) => () => {
    const { sessionsDir, files } = workload(name);
    return run('list', [dataDir(name, keep), sessionsDir, files.length]);
  },
  newest: (name) => () => ({ ms: run('newest', [dataDir(`newest-${name}`), workload(name).sessionsDir, 50]).ms }),
  index: (name) => () => {
    const { sessionsDir, bytes } = workload(name);
    const result = run('index', [dataDir(name), sessionsDir]);
    return { ...result, note: `index ${((100 * bytesIn(kept.get(name))) / bytes).toFixed(1)}% of the sessions` };
  },
  search: (name, queries) => () => run('search', [dataDir(name, true), workload(name).sessionsDir, queries]),
  searchCommand: (name, queries) => () => {
    const env = { COPPICE_DATA_DIR: dataDir(name, true), PI_CODING_AGENT_DIR: workload(name).agentDir };
    return { ms: sumOf(queries, (text) => timeCommand(['search', text], env)) / queries.length };
  },
  open: (name, keep) => () => run('open', [dataDir(name, keep), workload(name).file]),
  append: (name) => {
    let folder;
    return () => {
      if (!folder) copyFileSync(workload(name).file, join((folder = scratch(`copy-${name}`)), 'session.jsonl'));
      return { ms: run('append', [dataDir(`copy-${name}`, true), folder, join(folder, 'session.jsonl')]).ms };
    };
  },
};
