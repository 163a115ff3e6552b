import { TokenEstimator } from '../context/sizes.ts';
import type { Session } from '../session/session.ts';
import { Kind } from '../session/skeleton.ts';
import { pathTo } from '../session/tree.ts';
import { endingAt, type Ending } from './ending.ts';
import { taleOf, titleOf } from './tale.ts';

export interface Turn {
  entryId: string;
  prompt: string;
  outcome: string;
  files: string[];
  /** Of its messages as they were stored. */
  tokens: number;
  cost: number;
}

export interface Story {
  title: string;
  ending: Ending;
  turns: Turn[];
}

/** A turn for each prompt on the branch that ends at `leaf`. */
export function storyAt(session: Session, leaf: number): Story {
  const { skeleton } = session;
  const path = pathTo(skeleton, leaf);
  const estimator = new TokenEstimator(skeleton, path, session.agent);
  const starts = [...path.keys()].filter((depth) => skeleton.kind[path[depth]] === Kind.user);
  const turns = starts.map((start, at): Turn => {
    const entries = path.subarray(start, starts[at + 1]);
    const { prompt, outcome, deeds } = taleOf(session, entries);
    const cost = entries.reduce((sum, entry) => sum + skeleton.cost[entry], 0);
    return {
      entryId: skeleton.ids.of(path[start]),
      prompt,
      outcome,
      files: deeds?.files.map(({ path }) => path) ?? [],
      tokens: entries.reduce((sum, entry) => sum + estimator.storedTokens(entry), 0),
      cost: Number(cost.toFixed(6)),
    };
  });
  return { title: titleOf(session), ending: endingAt(skeleton, leaf), turns };
}
