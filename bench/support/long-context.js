import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { planChange } from '../../src/core/change/plan.ts';
import { atomsOf } from '../../src/core/context/atoms.ts';
import { contextAt } from '../../src/core/context/context.ts';
import { sessionOf } from '../../src/core/session/session.ts';
import { workload } from './workloads.js';

const ATOMS = 5000;
const BLOCKS = 200;
const ATOMS_IN_BLOCK = 5;

export const chained = (entries, parentId = null) =>
  entries.map((entry, at) => ({ ...entry, parentId: entries[at - 1]?.id ?? parentId }));

/** The header of H, and its last `count` messages or so as one branch that was never compacted. */
export function oneBranch(count) {
  const lines = readFileSync(workload('H').file, 'utf8').trimEnd().split('\n');
  const messages = lines
    .slice(-Math.ceil(count * 1.1))
    .map((line) => JSON.parse(line))
    .filter(({ type }) => type === 'message')
    .slice(-count);
  return {
    header: JSON.parse(lines[0]),
    entries: chained(messages.slice(messages.findIndex(({ message }) => message.role === 'user'))),
  };
}

export function contextOf(entries) {
  return contextAt(sessionOf(entries), entries.length - 1);
}

/** Writes a session whose context has 5,000 atoms, 200 of them blocks, with one turn after the commit. */
export function writeLongContext(folder) {
  const { header, entries: all } = oneBranch(ATOMS * 3);
  const atoms = atomsOf(contextOf(all).items).slice(-(ATOMS + BLOCKS * (ATOMS_IN_BLOCK - 1)));
  const [first, lastTurn] = [atoms[0], atoms.findLast(({ kind }) => kind === 'user')].map(
    ({ items }) => items[0].entry,
  );
  const earlier = chained(all.slice(first, lastTurn));
  const ranges = Array.from({ length: BLOCKS }, (_, block) => {
    const [start, end] = [0, ATOMS_IN_BLOCK - 1].map((at) => atoms[block * 25 + 10 + at].items[0].id);
    return { start, end, topic: `Step ${block}`, summary: `What step ${block} found. `.repeat(12) };
  });
  let ids = 0;
  const change = { kind: 'commit', anchor: earlier.at(-1).id, ranges, deletions: [], mode: 'standard' };
  const { entries: commit } = planChange(sessionOf(earlier), change, {
    batch: 'bench',
    now: earlier.at(-1).timestamp,
    newId: () => `n${++ids}`,
  });
  const lines = [header, ...earlier, ...commit, ...chained(all.slice(lastTurn), commit.at(-1).id)];
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'session.jsonl'), lines.map((line) => `${JSON.stringify(line)}\n`).join(''));
}
