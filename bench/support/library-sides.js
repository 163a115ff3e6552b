// The sides of the library's rows, for a workload of any size.
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { needleOf } from './corpus.js';
import { inProcess } from './measure.js';
import { bytesIn, scratch, workload } from './workloads.js';

const run = (name, args, env) => inProcess(import.meta.resolve('./library-work.js'), name, args, env);

export const QUERIES = {
  'a rare word': [7, 300, 1200, 1999].map(needleOf),
  'a common word': ['session', 'function', 'error', 'return'],
  'a phrase': ['"tool call"', '"export function"', '"working directory"', '"throw new Error"'],
  'an identifier or a path': ['SessionManager', 'toolCallId', 'agent-session.js', 'BranchSumm'],
  'two Chinese characters': ['超时', '订单', '报错', '结构'],
};

const kept = new Map();

/** A data folder. A kept one holds what earlier runs left in it. */
function dataDir(name, keep) {
  if (!keep || !kept.has(name)) kept.set(name, scratch(`data-${name}`));
  return kept.get(name);
}

export const pi = {
  list: (name) => () => {
    const { agentDir, files } = workload(name);
    return run('piList', [files.length], { PI_CODING_AGENT_DIR: agentDir });
  },
  open: (name) => () => run('piOpen', [workload(name).file]),
};

export const ripgrep = (name, queries) => () => ({ ms: run('ripgrep', [workload(name).sessionsDir, queries]).ms });

export const coppice = {
  list: (name, keep) => () => {
    const { sessionsDir, files } = workload(name);
    return run('list', [dataDir(name, keep), sessionsDir, files.length]);
  },
  index: (name) => () => {
    const { sessionsDir, bytes } = workload(name);
    const result = run('index', [dataDir(name), sessionsDir]);
    return { ...result, note: `index ${((100 * bytesIn(kept.get(name))) / bytes).toFixed(1)}% of the sessions` };
  },
  search: (name, queries) => () => run('search', [dataDir(name, true), workload(name).sessionsDir, queries]),
  open: (name, keep) => () => run('open', [dataDir(name, keep), workload(name).file]),
  append: (name) => {
    let folder;
    return () => {
      if (!folder) copyFileSync(workload(name).file, join((folder = scratch(`copy-${name}`)), 'session.jsonl'));
      return { ms: run('append', [dataDir(`copy-${name}`, true), folder, join(folder, 'session.jsonl')]).ms };
    };
  },
};
