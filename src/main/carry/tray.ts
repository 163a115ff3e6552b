import { randomUUID } from 'node:crypto';
import { excerpterOf } from '../../core/carry/excerpt.ts';
import type { Stretch, TrayItem } from '../../core/carry/tray.ts';
import type { ReadItem } from '../../core/contract/carry.ts';
import { groupBy } from '../../core/group.ts';
import { LIMITS } from '../../core/limits.ts';
import { reasonOf, refuse } from '../../core/phrase.ts';
import type { SessionFile } from '../sessions/session-file.ts';
import { trayItemsIn, updateTray } from '../workspace/tray-items.ts';
import type { Workspace } from '../workspace/workspace.ts';

const isSame = (one: TrayItem, other: TrayItem): boolean =>
  one.path === other.path && one.firstId === other.firstId && one.lastId === other.lastId;

/** The work that the user has picked, in order. */
export class Tray {
  readonly #workspace: Workspace;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  get items(): TrayItem[] {
    return trayItemsIn(this.#workspace);
  }

  add(file: SessionFile, stretches: Stretch[]): TrayItem[] {
    const picked = file.use((session) => {
      const excerptOf = excerpterOf(session);
      return stretches.map((stretch): TrayItem => {
        const { text, ...face } = excerptOf(stretch);
        return { ...stretch, ...face, key: randomUUID(), path: file.path };
      });
    });
    let added: TrayItem[] = [];
    updateTray(this.#workspace, (items) => {
      added = picked.filter((item) => !items.some((other) => isSame(item, other)));
      if (items.length + added.length > LIMITS.trayItems) {
        refuse('The tray holds at most {limit} items. Remove some first.', { limit: LIMITS.trayItems });
      }
      return [...items, ...added];
    });
    return added;
  }

  remove(keys: string[]): void {
    updateTray(this.#workspace, (items) => items.filter(({ key }) => !keys.includes(key)));
  }

  move(key: string, by: -1 | 1): void {
    updateTray(this.#workspace, (items) => {
      const at = items.findIndex((item) => item.key === key);
      return at >= 0 && items[at + by] ? items.with(at, items[at + by]).with(at + by, items[at]) : items;
    });
  }

  async read(): Promise<ReadItem[]> {
    const { items } = this;
    const read: ReadItem[] = [];
    for (const [path, own] of groupBy(items, ({ path }) => path)) read.push(...(await this.#readFrom(path, own)));
    return items.flatMap(({ key }) => read.filter((item) => item.key === key));
  }

  async #readFrom(path: string, items: TrayItem[]): Promise<ReadItem[]> {
    const { sessions, handles } = this.#workspace;
    const failed = (item: TrayItem, error: unknown): ReadItem => ({ ...item, failure: reasonOf(error) });
    try {
      const session = handles.grantFile(path);
      return (await sessions.open(session)).use((stored) => {
        const excerptOf = excerpterOf(stored);
        return items.map((item) => {
          try {
            return { ...item, ...excerptOf(item), session };
          } catch (error) {
            return failed(item, error);
          }
        });
      });
    } catch (error) {
      return items.map((item) => failed(item, error));
    }
  }
}
