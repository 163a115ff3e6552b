import { commitPlace } from '../change/commit.ts';
import { contextAt, type Context, type ContextItem } from '../context/context.ts';

/** The context that a commit anchored at `context` would change: the same, with the work that has followed. */
export function withSequel(context: Context): Context {
  const { session, leaf } = context;
  const end = leaf < 0 ? leaf : commitPlace(session, leaf).parent;
  return end === leaf ? context : contextAt(session, end);
}

/** The messages that follow the anchor, and stay. */
export function sequelOf(context: Context): ContextItem[] {
  return withSequel(context).items.filter(({ entry }) => entry > context.leaf);
}
