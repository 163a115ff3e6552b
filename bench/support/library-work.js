// Each export is one measurement, for `inProcess`. The clock starts once the code is loaded, on both sides.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { appendFileSync, statSync } from 'node:fs';
import { Script } from '../../test/support/script.js';
import { median, timed } from './measure.js';

const source = (path) => import(`../../src/${path}.ts`);
const pi = async () => (await import('../../test/support/pi.js')).oracle;
const scopeOf = (folder) => ({ discover: false, given: [folder], added: [], sample: false });

export async function piList(count) {
  const { SessionManager } = await pi();
  const { ms, value } = await timed(() => SessionManager.listAll());
  assert.equal(value.length, count);
  return { ms };
}

export async function piOpen(file) {
  const { SessionManager } = await pi();
  const { ms } = await timed(() => {
    const session = SessionManager.open(file);
    session.getTree();
    assert.ok(session.buildSessionContext().messages.length > 0);
  });
  return { ms };
}

export async function list(dataDir, folder, count) {
  const { Catalog } = await source('main/library/catalog');
  const { ms, value } = await timed(async () => {
    const catalog = new Catalog(dataDir);
    await catalog.sweep(scopeOf(folder));
    catalog.close();
    return catalog.sessions;
  });
  assert.equal(value.length, count);
  return { ms };
}

async function indexerOf(dataDir, folder) {
  const { Catalog } = await source('main/library/catalog');
  const { Indexer } = await source('main/library/search/indexer');
  const [catalog, indexer] = [new Catalog(dataDir), new Indexer(dataDir)];
  const update = async () => {
    await catalog.sweep(scopeOf(folder));
    await indexer.update([...catalog.files.values()], 'existing');
  };
  return { catalog, update, close: () => [catalog, indexer].forEach((part) => part.close()) };
}

export async function index(dataDir, folder) {
  const { update, close } = await indexerOf(dataDir, folder);
  return { ms: (await timed(() => update().then(close))).ms };
}

/** The mean time of the queries in a running app, each asked once, after one other. */
export async function search(dataDir, folder, queries) {
  const { parseQuery } = await source('core/library/query');
  const { Searcher } = await source('main/library/search/searcher');
  const { catalog, update } = await indexerOf(dataDir, folder);
  await update();
  const searcher = new Searcher(dataDir);
  const ask = async (text) => {
    const query = parseQuery(text);
    const hits = await searcher.search(query, { limit: 50, allows: (path) => catalog.allows(query, path) });
    assert.ok(hits.length > 0, text);
  };
  await ask('value');
  const { ms } = await timed(async () => {
    for (const text of queries) await ask(text);
  });
  return { ms: ms / queries.length };
}

export async function ripgrep(folder, queries) {
  const { ms } = await timed(() => {
    for (const text of queries) {
      const args = ['--no-ignore', '-l', '-i', '-F', text.replaceAll('"', ''), folder];
      assert.equal(spawnSync('rg', args).status, 0, `rg must be installed, and find ${text}`);
    }
  });
  return { ms: ms / queries.length };
}

async function openerOf(dataDir, path) {
  const { SessionFile } = await source('main/sessions/session-file');
  const { contextAt } = await source('core/context/context');
  const { childrenOf, tipOf } = await source('core/session/tree');
  return { make: () => new SessionFile(path, { dataDir, interactive: false }), contextAt, childrenOf, tipOf };
}

export async function open(dataDir, path) {
  const { make, contextAt, childrenOf, tipOf } = await openerOf(dataDir, path);
  const { ms } = await timed(async () => {
    const file = make();
    await file.refresh();
    file.use((session) => {
      childrenOf(session.skeleton);
      assert.ok(contextAt(session, tipOf(session.skeleton)).items.length > 0);
    });
  });
  return { ms };
}

/** The median time to take one appended entry into the open session, the list and the search index. */
export async function append(dataDir, folder, path) {
  const { update } = await indexerOf(dataDir, folder);
  const file = (await openerOf(dataDir, path)).make();
  await update();
  await file.refresh();

  const script = new Script();
  const times = [];
  script.leaf = file.use(({ skeleton }) => skeleton.ids.at(-1));
  for (let count = 0; count < 40; count++) {
    script.add({ id: crypto.randomUUID(), type: 'message', message: { role: 'user', content: 'One more thing' } });
    appendFileSync(path, script.lines(count));
    times.push((await timed(() => file.refresh().then(update))).ms);
  }
  assert.equal(file.cursor.offset, statSync(path).size);
  return { ms: median(times) };
}
