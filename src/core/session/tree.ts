import { asText, type Header } from './entry.ts';
import { PROFILES, type Agent } from '../agents/agents.ts';
import { notesOf, type Skeleton } from './skeleton.ts';

/** Most calls about a session are about one branch. */
const latestPaths = new WeakMap<Skeleton, Int32Array>();

/** The entries from the root down to `leaf`. A leaf of -1 is the place before the first entry. Do not change it. */
export function pathTo(skeleton: Skeleton, leaf: number): Int32Array {
  const latest = latestPaths.get(skeleton);
  if (latest?.at(-1) === leaf) return latest;
  const path = walkUp(skeleton.parent, leaf);
  latestPaths.set(skeleton, path);
  return path;
}

function walkUp(parent: Int32Array, leaf: number): Int32Array {
  let depth = 0;
  for (let at = leaf; at >= 0; at = parent[at]) depth++;
  const path = new Int32Array(depth);
  for (let at = leaf; at >= 0; at = parent[at]) path[--depth] = at;
  return path;
}

/** The end of the path to `last`, from the nearest entry that `isFirst`. */
export function pathFrom({ parent }: Skeleton, isFirst: (entry: number) => boolean, last: number): Int32Array {
  const entries = [last];
  for (let at = last; !isFirst(at) && parent[at] >= 0; at = parent[at]) entries.push(parent[at]);
  return Int32Array.from(entries).reverse();
}

/** Whether `entry` is `leaf` or one of its ancestors. */
export function isOnPath({ parent }: Skeleton, entry: number, leaf: number): boolean {
  let at = leaf;
  while (at >= 0 && at !== entry) at = parent[at];
  return at === entry;
}

/** Where Pi resumes: the last entry of the file, or -1 if there is none. */
export function tipOf(skeleton: Skeleton): number {
  return skeleton.count - 1;
}

/** Each entry's children as a linked list in file order, with -1 for none. */
function childrenOf({ count, parent }: Skeleton): { firstChild: Int32Array; nextSibling: Int32Array } {
  const firstChild = new Int32Array(count).fill(-1);
  const nextSibling = new Int32Array(count);
  for (let at = count - 1; at >= 0; at--) {
    if (parent[at] < 0) continue;
    nextSibling[at] = firstChild[parent[at]];
    firstChild[parent[at]] = at;
  }
  return { firstChild, nextSibling };
}

/** The end of the most recently written branch through `entry`. */
export function newestLeafUnder(skeleton: Skeleton, entry: number): number {
  if (isOnPath(skeleton, entry, tipOf(skeleton))) return tipOf(skeleton);
  const { firstChild, nextSibling } = childrenOf(skeleton);
  let newest = -1;
  for (const pending = [entry]; pending.length > 0;) {
    const at = pending.pop() as number;
    if (firstChild[at] < 0) newest = Math.max(newest, at);
    for (let child = firstChild[at]; child >= 0; child = nextSibling[child]) pending.push(child);
  }
  return newest;
}

/** Each labelled id with its label. Labels hold across branches, and an empty one clears. */
export function labelsOf(skeleton: Skeleton): Map<string, string> {
  const labels = new Map<string, string>();
  for (const [, { targetId, label }] of notesOf(skeleton, 'label')) {
    if (label) labels.set(targetId, label);
    else labels.delete(targetId);
  }
  return labels;
}

export function nameOf({ agent, header, skeleton }: { agent: Agent; header: Header; skeleton: Skeleton }): string {
  if (PROFILES[agent].reading.name === 'header') return asText(header.title);
  return notesOf(skeleton, 'name').at(-1)?.[1].name ?? '';
}
