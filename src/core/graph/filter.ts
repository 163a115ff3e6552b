import { Flag, Kind } from '../session/skeleton.ts';
import { kindBits, Trait, type Graph } from './graph.ts';

/** Pi's five, in the order that it cycles through them. */
export const FILTERS = ['default', 'no-tools', 'user-only', 'labeled-only', 'all'] as const;
export type Filter = (typeof FILTERS)[number];

export const DAMAGED = Flag.orphan | Flag.cycle | Flag.repeatedId;

const BOOKKEEPING = kindBits(
  Kind.contextEdit,
  Kind.label,
  Kind.name,
  Kind.thinkingLevel,
  Kind.usage,
  Kind.marker,
  Kind.sizeReply,
  Kind.custom,
);

export function isBookkeeping(kind: number): boolean {
  return ((1 << kind) & BOOKKEEPING) !== 0;
}

/** What each filter shows: entries of some kinds, and whatever has some traits or flags. */
const RULES: Record<Filter, { kinds: number; traits: number; flags: number }> = {
  default: { kinds: ~BOOKKEEPING, traits: Trait.labelled | Trait.anchor, flags: DAMAGED },
  'no-tools': {
    kinds: ~(BOOKKEEPING | kindBits(Kind.toolResult)),
    traits: Trait.labelled | Trait.anchor,
    flags: DAMAGED,
  },
  'user-only': { kinds: kindBits(Kind.user), traits: 0, flags: 0 },
  'labeled-only': { kinds: 0, traits: Trait.labelled, flags: 0 },
  all: { kinds: ~0, traits: 0, flags: 0 },
};

/**
 * 1 for each node that a filter shows, among those that a search `found`. A reply that only calls tools is told by its
 * results, unless a search found something in it.
 */
export function shownBy(graph: Graph, filter: Filter, found?: Uint8Array): Uint8Array {
  const { kind, flags, count } = graph.skeleton;
  const { traits } = graph;
  const shown = new Uint8Array(graph.count).fill(found ? 0 : 1);
  const { kinds, traits: marks, flags: faults } = RULES[filter];
  const quiet = filter === 'all' || found ? -1 : Kind.assistant;
  for (let entry = 0; entry < count; entry++) {
    if (found && !found[entry]) continue;
    const own = kind[entry];
    const isQuiet = own === quiet && !(flags[entry] & (Flag.text | Flag.unsent)) && traits[entry] & Trait.hasChild;
    if ((traits[entry] & marks) | (flags[entry] & faults)) shown[entry] = 1;
    else shown[entry] = isQuiet ? 0 : (kinds >> own) & 1;
  }
  return shown;
}
