import { addTo, groupBy } from '../group.ts';
import { projectOf, type LibraryRow } from './row.ts';

/** Making it takes 8 ms, which a start should not wait for. */
let collator: Intl.Collator | undefined;

export const ORDERS = {
  activity: (a, b) => b.modified - a.modified,
  created: (a, b) => b.created - a.created,
  title: (a, b) => (collator ??= new Intl.Collator(undefined, { numeric: true })).compare(a.title, b.title),
  messages: (a, b) => b.messageCount - a.messageCount,
  context: (a, b) => b.context - a.context,
  cost: (a, b) => b.cost - a.cost,
} satisfies Record<string, (a: LibraryRow, b: LibraryRow) => number>;
export type Order = keyof typeof ORDERS;

export interface Lineage {
  parent: LibraryRow;
  kind: 'fork' | 'subagent';
}

function lastSeparator(path: string): number {
  return Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\'));
}

function fileNameOf(path: string): string {
  return path.slice(lastSeparator(path) + 1);
}

/** Kept, since every change to the library asks for it again of all the rows that stay. */
const folders = new WeakMap<LibraryRow, string>();

function folderOf(row: LibraryRow): string {
  let folder = folders.get(row);
  if (folder === undefined) folders.set(row, (folder = row.path.slice(0, lastSeparator(row.path))));
  return folder;
}

/**
 * Each session's parent. A subagent's run lies in a folder named after its parent's file; a fork names its parent in
 * its header, by a path that may since have moved. A fork into another project stands there on its own.
 */
export function lineageOf(rows: LibraryRow[]): Map<LibraryRow, Lineage> {
  const byPath = new Map(rows.map((row) => [row.path, row]));
  let byName: Map<string, LibraryRow[]> | undefined;
  const onlyNamed = (name: string): LibraryRow | undefined => {
    byName ??= groupBy(rows, ({ path }) => fileNameOf(path));
    const named = byName.get(name);
    return named?.length === 1 ? named[0] : undefined;
  };
  const runners = new Map<string, LibraryRow | undefined>();
  const runnerIn = (folder: string): LibraryRow | undefined => {
    if (!runners.has(folder)) {
      const owners = Array.from(folder.matchAll(/[/\\]|$/g), ({ index }) =>
        byPath.get(`${folder.slice(0, index)}.jsonl`),
      );
      runners.set(folder, owners.findLast(Boolean));
    }
    return runners.get(folder);
  };

  const lineage = new Map<LibraryRow, Lineage>();
  for (const row of rows) {
    const { parentSession } = row;
    const runner = runnerIn(folderOf(row));
    const parent = parentSession
      ? (byPath.get(parentSession) ?? runner ?? onlyNamed(fileNameOf(parentSession)))
      : runner;
    if (parent && parent === runner) lineage.set(row, { parent, kind: 'subagent' });
    else if (parent && projectOf(parent.project) === projectOf(row.project)) lineage.set(row, { parent, kind: 'fork' });
  }

  const reachedFrom = new Map<LibraryRow, LibraryRow>();
  for (const start of lineage.keys()) {
    let at: LibraryRow | undefined = start;
    for (; at && !reachedFrom.has(at); at = lineage.get(at)?.parent) reachedFrom.set(at, start);
    if (at && reachedFrom.get(at) === start) lineage.delete(at);
  }
  return lineage;
}

export const PINNED = '\0pinned';
export const EVERY_PROJECT = '\0all';

export type Item =
  | { key: string; type: 'group'; count: number; open: boolean }
  | { key: string; type: 'more'; group: string; count: number }
  | {
      key: string;
      type: 'session';
      row: LibraryRow;
      depth: number;
      children: number;
      open: boolean;
      kind?: Lineage['kind'];
    };

export interface Arrangement {
  order: Order;
  grouped: boolean;
  pins: ReadonlySet<string>;
  /** The keys of the groups and sessions whose children are hidden. */
  closed: ReadonlySet<string>;
  /** Whether a long group is cut short, so that one busy project does not hide the others. */
  isBrief: (group: string) => boolean;
}

/** A group of more than `over` families shows `shown` of them. */
const BRIEF = { over: 10, shown: 6 };

/** The lines of the list. A family stands where its first member would. */
export function arrange(rows: LibraryRow[], lineage: Map<LibraryRow, Lineage>, how: Arrangement): Item[] {
  const shown = new Set(rows);
  const placed = new Set<LibraryRow>();
  const children = new Map<LibraryRow, LibraryRow[]>();
  const groups = new Map<string, LibraryRow[]>([[PINNED, []]]);
  for (const first of rows.toSorted(ORDERS[how.order])) {
    for (let row = first; !placed.has(row);) {
      placed.add(row);
      const parent = lineage.get(row)?.parent;
      if (how.pins.has(row.handle)) addTo(groups, PINNED, row);
      else if (!parent || !shown.has(parent)) addTo(groups, how.grouped ? projectOf(row.project) : EVERY_PROJECT, row);
      else {
        addTo(children, parent, row);
        row = parent;
      }
    }
  }

  const items: Item[] = [];
  for (const [key, roots] of groups) {
    if (roots.length === 0) continue;
    const group: Item = { key, type: 'group', count: 0, open: !how.closed.has(key) };
    items.push(group);
    const isCut = key !== PINNED && groups.size > 2 && roots.length > BRIEF.over && how.isBrief(key);
    const visibleRoots = !group.open ? 0 : isCut ? BRIEF.shown : Infinity;
    const pending = roots.map((row, at) => ({ row, depth: 0, visible: at < visibleRoots })).reverse();
    for (let next = pending.pop(); next; next = pending.pop()) {
      const { row, depth, visible } = next;
      const below = children.get(row) ?? [];
      const open = !how.closed.has(row.handle);
      const kind = lineage.get(row)?.kind;
      group.count++;
      if (visible) items.push({ key: row.handle, type: 'session', row, depth, children: below.length, open, kind });
      for (const child of below.toReversed()) pending.push({ row: child, depth: depth + 1, visible: visible && open });
    }
    if (isCut && group.open)
      items.push({ key: `${key}\0more`, type: 'more', group: key, count: roots.length - BRIEF.shown });
  }
  return items;
}
