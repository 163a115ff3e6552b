import { Flag, Kind } from '../session/skeleton.ts';
import { Trait, type Graph } from './graph.ts';

/** Pi's five, in the order that it cycles through them. */
export const FILTERS = ['default', 'no-tools', 'user-only', 'labeled-only', 'all'] as const;
export type Filter = (typeof FILTERS)[number];

export const DAMAGED = Flag.orphan | Flag.cycle | Flag.repeatedId;

const bits = (...kinds: Kind[]): number => kinds.reduce<number>((mask, kind) => mask | (1 << kind), 0);

const BOOKKEEPING = bits(
  Kind.contextEdit,
  Kind.label,
  Kind.name,
  Kind.thinkingLevel,
  Kind.usage,
  Kind.marker,
  Kind.custom,
);

export function isBookkeeping(kind: number): boolean {
  return ((1 << kind) & BOOKKEEPING) !== 0;
}

/** A reply that only calls tools is told by its results, unless a search found something in it. */
export function passes({ skeleton, traits }: Graph, entry: number, filter: Filter, found: boolean): boolean {
  const kind = skeleton.kind[entry];
  if (filter === 'all') return true;
  if (filter === 'user-only') return kind === Kind.user;
  if (filter === 'labeled-only') return (traits[entry] & Trait.labelled) !== 0;
  const flags = skeleton.flags[entry];
  if (traits[entry] & (Trait.labelled | Trait.anchor) || flags & DAMAGED) return true;
  if (kind === Kind.toolResult) return filter === 'default';
  if (kind !== Kind.assistant) return !isBookkeeping(kind);
  return found || (flags & (Flag.text | Flag.unsent)) !== 0 || !(traits[entry] & Trait.hasChild);
}
