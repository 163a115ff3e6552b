import { statSync } from 'node:fs';
import { refuse } from '../../core/phrase.ts';
import { Catalog } from '../library/catalog.ts';
import { scopeOf } from '../library/roots.ts';
import type { DataFolder } from '../workspace/data-folder.ts';
import { note } from './output.ts';

export async function sweptCatalog(data: DataFolder): Promise<Catalog> {
  for (const path of data.roots ?? []) {
    if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) refuse('{path} is not a folder.', { path });
  }
  const catalog = new Catalog(data.dataDir);
  data.onClose(() => catalog.close());
  await catalog.sweep(scopeOf(data));
  for (const folder of catalog.barred) note(`Not allowed to read ${folder}, so its sessions are left out.`);
  if (!catalog.listings.some(({ summary }) => summary)) note(`No sessions found in:\n  ${catalog.roots.join('\n  ')}`);
  return catalog;
}
