import type { Hit } from '../../core/contract/library.ts';
import { parseQuery } from '../../core/library/query.ts';
import { format, formFor } from '../../core/phrase.ts';
import type { Catalog } from '../library/catalog.ts';
import { Indexer } from '../search/indexer.ts';
import { Searcher } from '../search/searcher.ts';
import type { DataFolder } from '../workspace/data-folder.ts';
import { sweptCatalog } from './catalog.ts';
import { note, print } from './output.ts';

async function updateIndex({ dataDir }: DataFolder, catalog: Catalog): Promise<void> {
  const show = (text: string): void => {
    if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
  };
  const indexer = new Indexer(dataDir, (progress) => show(`Indexing… ${Math.round(progress * 100)}%`));
  try {
    await indexer.update([...catalog.files.values()], 'existing');
    await indexer.verify();
  } finally {
    show('');
    indexer.close();
  }
}

export async function index(data: DataFolder, json?: boolean): Promise<void> {
  const catalog = await sweptCatalog(data);
  await updateIndex(data, catalog);
  const sessions = catalog.sessions.length;
  const skipped = catalog.skipped.map(({ path, reason }) => ({ path, reason: format(reason) }));
  print(json, { sessions, skipped }, () => [
    ...skipped.map(({ path, reason }) => `Skipped ${path}: ${reason}`),
    `The index is up to date: ${sessions.toLocaleString('en')} ${formFor(sessions, 'session', 'sessions')}.`,
  ]);
}

/** While other sessions have hits to show, one session shows no more than these. */
const HITS_A_SESSION = 3;

/** The first hits, each once, with those of one session together. */
function bySession(hits: Hit[], limit: number): Hit[] {
  const kept = [...new Map(hits.map((hit) => [`${hit.entryId} ${hit.path}`, hit])).values()].slice(0, limit);
  const sessions = [...new Set(kept.map(({ path }) => path))];
  const places = new Map(sessions.map((path, at) => [path, at]));
  return kept.sort((a, b) => (places.get(a.path) ?? 0) - (places.get(b.path) ?? 0));
}

export async function search(data: DataFolder, text: string, json?: boolean): Promise<void> {
  const query = parseQuery(text);
  const catalog = await sweptCatalog(data);
  await updateIndex(data, catalog);
  const searcher = new Searcher(data.dataDir);
  data.onClose(() => searcher.close());

  const scope = catalog.scopeFor(query);
  let emptied = false;
  const find = async (): Promise<Hit[]> => {
    const ask = (perSession?: number): Promise<Hit[]> =>
      searcher.search(query, { ...scope, perSession }, () => (emptied = true));
    if (query.terms.length === 0 && query.files.length > 0) return bySession(await ask(), Infinity);
    const spread = await ask(HITS_A_SESSION);
    const isAll = spread.length === scope.limit || spread.length < HITS_A_SESSION;
    return bySession(isAll ? spread : [...spread, ...(await ask())], scope.limit);
  };
  let hits = await find();
  if (emptied) hits = await updateIndex(data, catalog).then(find);

  const found = hits.map(({ path, entryId, snippet, role, tool }) => ({ path, entryId, snippet, role, tool }));
  if (found.length === 0 && !json) return note('Nothing found.');
  print(json, found, () =>
    found.flatMap(({ path, entryId, snippet, role, tool }, at) => [
      ...(path === found[at - 1]?.path ? [] : [path]),
      `  ${entryId}  ${tool || role}  ${snippet}`,
    ]),
  );
}
