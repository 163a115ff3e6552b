import { attentionOf, isActive } from '../../core/library/attention.ts';
import { summaryTitle } from '../../core/library/row.ts';
import { oneLine } from '../../core/session/message.ts';
import { modelWindows } from '../agents/windows.ts';
import { announcedPis } from '../companion/running.ts';
import type { DataFolder } from '../workspace/data-folder.ts';
import { sweptCatalog } from './catalog.ts';
import { print } from './output.ts';

function localTime(iso: string): string {
  const date = new Date(iso);
  return new Date(+date - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace('T', ' ');
}

export async function list(data: DataFolder, json?: boolean): Promise<void> {
  const [windows, catalog] = await Promise.all([modelWindows(data.store), sweptCatalog(data)]);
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
