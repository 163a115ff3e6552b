import { Flag, Kind, type Skeleton } from '../session/skeleton.ts';
import { pathTo, tipOf } from '../session/tree.ts';
import { isBookkeeping } from './filter.ts';

/** Where two branches part: their last shared entry or -1, and what each has after it. */
export interface Parting {
  shared: number;
  sides: [Int32Array, Int32Array];
}

export function partingOf(skeleton: Skeleton, one: number, other: number): Parting {
  const [first, second] = [pathTo(skeleton, one), pathTo(skeleton, other)];
  let depth = 0;
  while (depth < first.length && first[depth] === second[depth]) depth++;
  return { shared: first[depth - 1] ?? -1, sides: [first.subarray(depth), second.subarray(depth)] };
}

/** What resuming at an entry would do. */
export interface Move {
  /** The entry is a prompt, so Pi continues from before it. */
  isBefore: boolean;
  /** Nothing that the model gets would change. */
  isIdle: boolean;
  /** The entries of Pi's present branch that it would no longer have. */
  left: number[];
  /** A tool call would be left without its result. */
  cutsCall: boolean;
}

/** Pi does not resume at such an entry, but before it. */
export function isPrompt({ kind }: Skeleton, entry: number): boolean {
  return kind[entry] === Kind.user || kind[entry] === Kind.customMessage;
}

export function moveTo(skeleton: Skeleton, entry: number): Move {
  const { kind, parent, flags } = skeleton;
  const isBefore = isPrompt(skeleton, entry);
  const [left, gained] = partingOf(skeleton, tipOf(skeleton), isBefore ? parent[entry] : entry).sides.map((side) =>
    [...side].filter((at) => !isBookkeeping(kind[at]) || kind[at] === Kind.contextEdit),
  );
  const awaitsResult = kind[entry] === Kind.toolResult && kind[parent.indexOf(entry)] === Kind.toolResult;
  return {
    isBefore,
    isIdle: left.length + gained.length === 0,
    left,
    cutsCall: awaitsResult || (flags[entry] & (Flag.calls | Flag.unsent)) === Flag.calls,
  };
}
