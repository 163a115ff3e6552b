/** A paid request, as its reply recorded it. */
export interface PaidRequest {
  time: number;
  model: string;
  /** All its input tokens, and those of them that came from the cache. */
  prompt: number;
  cached: number;
  /** What the input that was not cached cost, writing it to the cache included. */
  newCost: number;
  cachedCost: number;
  /** What happened to the context since the request before. A summary makes it new, so nothing could be cached. */
  since?: 'summary' | 'edit';
}

export interface CacheMiss<Request> {
  request: Request;
  /** Tokens that the request before had sent, and that were paid for as new. */
  tokens: number;
  /** What they cost above the price of cached tokens. */
  cost: number;
  cause: 'pause' | 'model' | 'edit' | 'unknown';
  idleMs: number;
}

/** Both as in Pi: the shortest life of a cache, and the miss that comes from caching in whole blocks. */
const CACHE_LIFE_MS = 5 * 60_000;
const NOISE_TOKENS = 1024;

function causeOf(request: PaidRequest, previous: PaidRequest): CacheMiss<unknown>['cause'] {
  if (request.model !== previous.model) return 'model';
  if (request.time - previous.time > CACHE_LIFE_MS) return 'pause';
  return request.since === 'edit' ? 'edit' : 'unknown';
}

/** The misses among the requests of one branch, in order. Nothing is missed before a cache has shown itself. */
export function cacheMisses<Request extends PaidRequest>(requests: Iterable<Request>): CacheMiss<Request>[] {
  const cachedPrices = new Map<string, number>();
  const suspects: { previous: Request; request: Request; tokens: number }[] = [];
  let previous: Request | undefined;
  for (const request of requests) {
    const { model, prompt, cached, cachedCost, since } = request;
    if (cached > 0 && !cachedPrices.has(model)) cachedPrices.set(model, cachedCost / cached);
    const tokens = Math.min(previous?.prompt ?? 0, prompt) - cached;
    if (previous && tokens > NOISE_TOKENS && since !== 'summary') suspects.push({ previous, request, tokens });
    previous = request;
  }

  const misses: CacheMiss<Request>[] = [];
  for (const { previous, request, tokens } of suspects) {
    const { model, prompt, cached, newCost, cachedCost } = request;
    if (!cachedPrices.has(model) && !cachedPrices.has(previous.model)) continue;
    const paidPrice = newCost / (prompt - cached);
    const cachedPrice = cached > 0 ? cachedCost / cached : (cachedPrices.get(model) ?? 0);
    const cost = tokens * Math.max(paidPrice - cachedPrice, 0);
    misses.push({ request, tokens, cost, cause: causeOf(request, previous), idleMs: request.time - previous.time });
  }
  return misses;
}
