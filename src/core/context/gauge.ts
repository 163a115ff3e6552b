import { sumOf } from '../figures.ts';
import { isUnsent, roughTokens } from '../session/message.ts';
import { Flag, Kind, type Skeleton } from '../session/skeleton.ts';
import { pathTo } from '../session/tree.ts';
import { contextAt, type Context, type ContextItem } from './context.ts';

/** Turns text into the provider's tokens, as far as the session's recorded usage tells. */
export interface Gauge {
  /** Provider tokens for each token of characters ÷ 4, for text that no request has measured. */
  ratio: number;
  /** Below 1 if the latest request was smaller than its messages were estimated to be. `ratio` includes it. */
  scale: number;
  /** What a request holds beside its messages: the system prompt and the tools. */
  overhead: number;
  /** Whether any recorded usage went into these figures. */
  recorded: boolean;
  tokensOf(item: ContextItem): number;
}

/** A step whose recorded growth is this far from its text was changed by something that the file does not show. */
const PLAUSIBLE = { low: 0.5, high: 5, framing: 200 };
/** Enough unmeasured tokens are assumed at a ratio of 1 that a few short steps cannot set the scale. */
const PRIOR_TOKENS = 500;
const RESETS = new Set<number>([Kind.compaction, Kind.contextEdit, Kind.deletion, Kind.state]);

function isMeasured({ prompt, flags }: Skeleton, entry: number): boolean {
  return prompt[entry] > 0 && !(flags[entry] & Flag.unsent);
}

/** What one request added to the one before it: a reply and the messages up to the next reply. */
export interface Step {
  entries: number[];
  rough: number;
  recorded: number;
}

/** Each message is measured while it is new, so edits and compactions further down take nothing from these. */
export function measuredSteps({ session: { skeleton }, window }: Context): Step[] {
  const steps: Step[] = [];
  let entries: number[] = [];
  let rough = 0;
  for (const entry of window.entries) {
    if (isMeasured(skeleton, entry)) {
      const recorded = skeleton.prompt[entry] - skeleton.prompt[entries[0]];
      const isPlausible = recorded >= rough * PLAUSIBLE.low && recorded <= rough * PLAUSIBLE.high + PLAUSIBLE.framing;
      if (isPlausible && rough > 0) steps.push({ entries, rough, recorded });
      [entries, rough] = [[entry], skeleton.tokens[entry]];
    } else if (RESETS.has(skeleton.kind[entry]) || skeleton.kind[entry] === Kind.model) {
      entries = [];
    } else if (entries.length > 0 && !(skeleton.flags[entry] & Flag.unsent)) {
      entries.push(entry);
      rough += skeleton.tokens[entry];
    }
  }
  return steps;
}

export function ratioOf(steps: Step[]): number {
  const sum = (field: 'rough' | 'recorded'): number => steps.reduce((total, step) => total + step[field], PRIOR_TOKENS);
  return sum('recorded') / sum('rough');
}

export function gaugeOf(context: Context): Gauge {
  const { session, path, items } = context;
  const { skeleton } = session;
  const steps = measuredSteps(context);
  const ratio = ratioOf(steps);
  const ratios = new Map<number, number>();
  for (const { entries, rough, recorded } of steps) for (const entry of entries) ratios.set(entry, recorded / rough);
  const estimate = ({ entry, message, origin }: ContextItem): number => {
    if (isUnsent(message)) return 0;
    return origin === 'stored' ? skeleton.tokens[entry] * (ratios.get(entry) ?? ratio) : roughTokens(message) * ratio;
  };
  const gauge = (overhead: number, scale = 1): Gauge => ({
    scale,
    ratio: ratio * scale,
    overhead: Math.max(Math.round(overhead), 0),
    recorded: depth >= 0,
    tokensOf: (item) => Math.round(estimate(item) * scale),
  });

  const depth = path.findLastIndex((entry) => isMeasured(skeleton, entry));
  // A request made before a line broke held history that the path has since lost.
  if (skeleton.flags[path[0]] & Flag.orphan) {
    return gauge(firstOverhead(skeleton, pathTo(skeleton, skeleton.prompt.findIndex(Boolean)), ratio));
  }
  // The latest request measured the context as it was then, and what that taught holds through later changes.
  if (depth >= 0 && path.subarray(depth + 1).some((entry) => RESETS.has(skeleton.kind[entry]))) {
    const { overhead, scale } = gaugeOf(contextAt(session, path[depth]));
    return gauge(overhead, scale);
  }
  const latest = items.findLastIndex((item) => item.entry === path[depth]);
  if (latest < 0) return gauge(firstOverhead(skeleton, path, ratio));

  const [recorded, estimated] = [skeleton.prompt[path[depth]], sumOf(items.slice(0, latest), estimate)];
  const scale = recorded / estimated;
  return gauge(recorded - estimated, scale < 1 && scale >= PLAUSIBLE.low ? scale : 1);
}

/** The overhead of the branch's first request, which held nothing but stored messages. */
function firstOverhead(skeleton: Skeleton, path: Int32Array, ratio: number): number {
  let rough = 0;
  for (const entry of path) {
    if (isMeasured(skeleton, entry)) return Math.round(skeleton.prompt[entry] - rough * ratio);
    if (!(skeleton.flags[entry] & Flag.unsent)) rough += skeleton.tokens[entry];
  }
  return 0;
}

/** The size of a request that holds `items`. */
export function usageOf(gauge: Gauge, items: ContextItem[]): number {
  return gauge.overhead + sumOf(items, gauge.tokensOf);
}
