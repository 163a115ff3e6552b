import { statSync } from 'node:fs';
import type { Hit } from '../../core/contract/library.ts';
import { attentionOf, isActive } from '../../core/library/attention.ts';
import { parseQuery } from '../../core/library/query.ts';
import { summaryTitle } from '../../core/library/row.ts';
import { format, formFor, refuse } from '../../core/phrase.ts';
import { oneLine } from '../../core/session/message.ts';
import { modelWindows } from '../agents/windows.ts';
import { announcedPis } from '../companion/running.ts';
import { note, print } from './output.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { Catalog } from '../library/catalog.ts';
import { scopeOf } from '../library/roots.ts';

export async function sweptCatalog(workspace: Workspace): Promise<Catalog> {
  for (const path of workspace.roots ?? []) {
    if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) refuse('{path} is not a folder.', { path });
  }
  const catalog = new Catalog(workspace.dataDir);
  workspace.onClose(() => catalog.close());
  await catalog.sweep(scopeOf(workspace));
  for (const folder of catalog.barred) note(`Not allowed to read ${folder}, so its sessions are left out.`);
  if (!catalog.listings.some(({ summary }) => summary)) note(`No sessions found in:\n  ${catalog.roots.join('\n  ')}`);
  return catalog;
}

async function updateIndex({ dataDir }: Workspace, catalog: Catalog): Promise<void> {
  const { Indexer } = await import('../search/indexer.ts');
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

export async function index(workspace: Workspace, json?: boolean): Promise<void> {
  const catalog = await sweptCatalog(workspace);
  await updateIndex(workspace, catalog);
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

export async function search(workspace: Workspace, text: string, json?: boolean): Promise<void> {
  const query = parseQuery(text);
  const catalog = await sweptCatalog(workspace);
  await updateIndex(workspace, catalog);
  const searcher = new (await import('../search/searcher.ts')).Searcher(workspace.dataDir);
  workspace.onClose(() => searcher.close());

  const scope = catalog.scopeFor(query);
  let emptied = false;
  const find = async (): Promise<Hit[]> => {
    const best = await searcher.search(query, scope, () => (emptied = true));
    const isCrowded = best.length === scope.limit && (query.terms.length > 0 || query.files.length === 0);
    const spread = isCrowded ? await searcher.search(query, { ...scope, perSession: HITS_A_SESSION }) : [];
    return bySession([...spread, ...best], isCrowded ? scope.limit : Infinity);
  };
  let hits = await find();
  if (emptied) hits = await updateIndex(workspace, catalog).then(find);

  const found = hits.map(({ path, entryId, snippet, role, tool }) => ({ path, entryId, snippet, role, tool }));
  if (found.length === 0 && !json) return note('Nothing found.');
  print(json, found, () =>
    found.flatMap(({ path, entryId, snippet, role, tool }, at) => [
      ...(path === found[at - 1]?.path ? [] : [path]),
      `  ${entryId}  ${tool || role}  ${snippet}`,
    ]),
  );
}

function localTime(iso: string): string {
  const date = new Date(iso);
  return new Date(+date - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace('T', ' ');
}

export async function list(workspace: Workspace, json?: boolean): Promise<void> {
  const [windows, catalog] = await Promise.all([modelWindows(workspace.store), sweptCatalog(workspace)]);
  const busy = new Set(announcedPis().flatMap(({ file, busy }) => (busy ? file : [])));
  const sessions = catalog.sessions.map(({ path, summary }) => ({
    path,
    id: summary.id,
    cwd: summary.cwd,
    name: summary.name || undefined,
    firstMessage: summary.firstMessage || '(no messages)',
    messageCount: summary.messageCount,
    modified: new Date(summary.modified).toISOString(),
    title: summaryTitle(summary),
    attention: attentionOf(summary, windows, busy.has(path) || isActive(summary, Date.now())),
  }));
  print(json, sessions, () =>
    sessions.map(({ modified, messageCount, title, firstMessage, attention, path }) => {
      const flags = attention.length > 0 ? `  [${attention.join(', ')}]` : '';
      const count = String(messageCount).padStart(5);
      return `${localTime(modified)}  ${count}  ${oneLine(title || firstMessage, 72)}${flags}\n  ${path}`;
    }),
  );
}
