import { commitPlace } from './place.ts';
import { contextAt, type Context, type ContextItem } from '../context/context.ts';

/** The context that a commit anchored at `context` would change: the same, with the work that has followed. */
export function withLaterWork(context: Context): Context {
  const { session, leaf } = context;
  const end = leaf < 0 ? leaf : commitPlace(session, leaf).leaf;
  return end === leaf ? context : contextAt(session, end);
}

/** The entries of pi-midcompact's planning talk, which any commit anchored at `context` takes out. */
export function planningTalkOf({ session, leaf }: Context): Set<number> {
  return new Set(leaf < 0 ? [] : commitPlace(session, leaf).planning);
}

/** The messages that follow the anchor, and stay. */
export function laterWorkOf(context: Context): ContextItem[] {
  return withLaterWork(context).items.filter(({ entry }) => entry > context.leaf);
}
