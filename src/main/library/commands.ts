import { statSync } from 'node:fs';
import { refuse } from '../../core/phrase.ts';
import { oneLine } from '../../core/session/message.ts';
import { note, print } from '../cli/output.ts';
import type { Workspace } from '../workspace.ts';
import { Catalog } from './catalog.ts';
import { scopeOf } from './roots.ts';

async function sweptCatalog(workspace: Workspace): Promise<Catalog> {
  for (const path of workspace.roots ?? []) {
    if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) refuse('{path} is not a folder.', { path });
  }
  const catalog = new Catalog(workspace.dataDir);
  workspace.onClose(() => catalog.close());
  await catalog.sweep(scopeOf(workspace));
  if (!catalog.listings.some(({ summary }) => summary)) note(`No sessions found in:\n  ${catalog.roots.join('\n  ')}`);
  return catalog;
}

function localTime(iso: string): string {
  const date = new Date(iso);
  return new Date(+date - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace('T', ' ');
}

export async function list(workspace: Workspace, json?: boolean): Promise<void> {
  const sessions = (await sweptCatalog(workspace)).sessions.map(({ path, summary }) => ({
    path,
    id: summary.id,
    cwd: summary.cwd,
    name: summary.name || undefined,
    firstMessage: summary.firstMessage || '(no messages)',
    messageCount: summary.messageCount,
    modified: new Date(summary.modified).toISOString(),
  }));
  print(json, sessions, () =>
    sessions.map(
      ({ modified, messageCount, name, firstMessage, path }) =>
        `${localTime(modified)}  ${String(messageCount).padStart(5)}  ${oneLine(name ?? firstMessage, 72)}\n  ${path}`,
    ),
  );
}
