/** Pi holds this much of a window back from every reply. */
const PI_MARGIN = 4096;
/** The instructions and the tools. */
const SETUP = 1900;
const LARGEST_PAGE = 40_000;

export const SMALLEST_WINDOW = 8000;

/** How a talk shares out the model's window, in tokens. */
export interface Room {
  /** The most that one result holds. */
  page: number;
  /** The most that the results of one reply hold together. */
  round: number;
  /** A talk that outgrows `full` is cut down to `eased`. The step is large, so that the cache holds in between. */
  full: number;
  eased: number;
}

export function roomIn(window: number): Room {
  const free = window - PI_MARGIN - SETUP;
  return { page: Math.min(free * 0.2, LARGEST_PAGE), round: free * 0.5, full: free * 0.7, eased: free * 0.4 };
}

/** Counted from bytes, since a Chinese character takes about three times the tokens of a Latin one. */
export function tokensInText(text: string): number {
  return new TextEncoder().encode(text).length / 4;
}
