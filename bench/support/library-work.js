// Each export is one measurement, for `inProcess`. The clock starts once the code is loaded.
import assert from 'node:assert/strict';
import { appendFileSync, statSync } from 'node:fs';
import { contextAt } from '../../src/core/context/context.ts';
import { parseQuery } from '../../src/core/library/query.ts';
import { newestLeafUnder, tipOf } from '../../src/core/session/tree.ts';
import { Catalog } from '../../src/main/library/catalog.ts';
import { Indexer } from '../../src/main/search/indexer.ts';
import { Searcher } from '../../src/main/search/searcher.ts';
import { SessionFile } from '../../src/main/sessions/session-file.ts';
import { Script } from '../../test/support/script.js';
import { median, timed } from './measure.js';

const scopeOf = (folder) => ({ discover: false, given: [folder], added: [], sample: false });

export async function list(dataDir, folder, count) {
  const { ms, value } = await timed(async () => {
    const catalog = new Catalog(dataDir);
    await catalog.sweep(scopeOf(folder));
    catalog.close();
    return catalog.sessions;
  });
  assert.equal(value.length, count);
  return { ms };
}

/** The time until the `count` files that were written last are all listed. */
export async function newest(dataDir, folder, count) {
  const [started, listed] = [performance.now(), new Map()];
  const catalog = new Catalog(dataDir, {
    listed: (listings) => listings.forEach(({ path }) => listed.set(path, performance.now() - started)),
  });
  await catalog.sweep(scopeOf(folder));
  const files = [...catalog.files.values()].sort((a, b) => b.modified - a.modified).slice(0, count);
  return { ms: Math.max(...files.map(({ path }) => listed.get(path))) };
}

function indexerOf(dataDir, folder) {
  const [catalog, indexer] = [new Catalog(dataDir), new Indexer(dataDir)];
  const update = async () => {
    await catalog.sweep(scopeOf(folder));
    await indexer.update([...catalog.files.values()], 'existing');
  };
  return { catalog, update, close: () => [catalog, indexer].forEach((part) => part.close()) };
}

export async function index(dataDir, folder) {
  const { update, close } = indexerOf(dataDir, folder);
  return { ms: (await timed(() => update().then(close))).ms };
}

/** The mean time of the queries in a running app, each asked once, after one other. */
export async function search(dataDir, folder, queries) {
  const { catalog, update } = indexerOf(dataDir, folder);
  await update();
  const searcher = new Searcher(dataDir);
  const ask = async (text) => {
    const query = parseQuery(text);
    const scope = { ...catalog.scopeFor(query), perSession: 4 };
    const hits = await (query.files.length > 0 ? searcher.fileHistory(query, scope) : searcher.search(query, scope));
    assert.ok(hits.length > 0, text);
  };
  await ask('value');
  const { ms } = await timed(async () => {
    for (const text of queries) await ask(text);
  });
  return { ms: ms / queries.length };
}

export async function open(dataDir, path) {
  const { ms } = await timed(async () => {
    const file = new SessionFile(path, { dataDir, interactive: false });
    await file.refresh();
    file.use((session) => {
      assert.ok(newestLeafUnder(session.skeleton, 0) > 0);
      assert.ok(contextAt(session, tipOf(session.skeleton)).items.length > 0);
    });
  });
  // The skeleton is cached once the answer is given. That is not in the time, but it is in the memory.
  await new Promise(setImmediate);
  return { ms };
}

/** The median time to take one appended entry into the open session, the list and the search index. */
export async function append(dataDir, folder, path) {
  const { update } = indexerOf(dataDir, folder);
  const file = new SessionFile(path, { dataDir, interactive: false });
  await update();
  await file.refresh();

  const script = new Script();
  const times = [];
  script.leaf = file.use(({ skeleton }) => skeleton.ids.of(skeleton.count - 1));
  for (let count = 0; count < 40; count++) {
    script.add({ id: crypto.randomUUID(), type: 'message', message: { role: 'user', content: 'One more thing' } });
    appendFileSync(path, script.lines(count));
    times.push((await timed(() => file.refresh().then(update))).ms);
  }
  assert.equal(file.cursor.offset, statSync(path).size);
  return { ms: median(times) };
}
