import type { Hit } from '../../core/contract/library.ts';
import { navigation } from '../state/navigation.svelte.ts';

/** A line of the results: a hit, or the way to more hits of one session or to more sessions. */
export type Line = { key: string } & (
  { type: 'hit'; hit: Hit; opens: boolean } | { type: 'more-hits'; session: string } | { type: 'more-sessions' }
);

/** A session shows this many of its hits until more are asked for. One more is fetched, to tell whether it has more. */
export const HITS_AT_FIRST = 3;

export function hitLine(hit: Hit, opens = false): Line {
  return { key: `${hit.session} ${hit.entryId}`, type: 'hit', hit, opens };
}

/** Sessions stand in the order of their best hit. `whole` has all the hits of those that were opened up. */
export function groupedLines(hits: Hit[], whole: Map<string, Hit[]>, hasMore: boolean): Line[] {
  const lines = [...Map.groupBy(hits, ({ session }) => session)].flatMap(([session, own]): Line[] => {
    const first = own.slice(0, HITS_AT_FIRST);
    const rest = whole.get(session)?.filter(({ entryId }) => !first.some((hit) => hit.entryId === entryId));
    const shown = [...first, ...(rest ?? [])].map((hit, at) => hitLine(hit, at === 0));
    return rest || own.length <= HITS_AT_FIRST ? shown : [...shown, { key: session, type: 'more-hits', session }];
  });
  return hasMore ? [...lines, { key: 'more', type: 'more-sessions' }] : lines;
}

/** The search dialog. Its query and its results outlast it, so that the next hit is one key away. */
class Finder {
  open = $state(false);
  inSession = $state(false);
  text = $state('');
  lines: Line[] = $state.raw([]);
  cursor = $state(0);

  readonly hitCount: number = $derived(this.lines.filter(({ type }) => type === 'hit').length);

  show(inSession: boolean): void {
    [this.open, this.inSession] = [true, inSession];
  }

  showFile(path: string): void {
    this.text = /\s/.test(path) ? `file:"${path}"` : `file:${path}`;
    this.show(false);
  }

  /** The value of the `role:` filter in the query. */
  get role(): string | undefined {
    return /(?:^|\s)role:(\S+)/.exec(this.text)?.[1];
  }

  set role(role: string | undefined) {
    const rest = this.text.replace(/(?:^|\s)role:\S*/g, '').trimStart();
    this.text = role ? `role:${role} ${rest}` : rest;
  }

  /** Takes newer results for the same query. The cursor stays on its hit, or else in its place. */
  refresh(lines: Line[]): void {
    const at = lines.findIndex(({ key, type }) => type === 'hit' && key === this.lines[this.cursor]?.key);
    this.cursor = at >= 0 ? at : Math.max(Math.min(this.cursor, lines.length - 1), 0);
    this.lines = lines;
  }

  move(step: number): void {
    if (this.lines.length > 0) this.cursor = (this.cursor + step + this.lines.length) % this.lines.length;
  }

  async landOnNext(step: number): Promise<void> {
    do this.move(step);
    while (this.hitCount > 0 && this.lines[this.cursor].type !== 'hit');
    await this.land();
  }

  async land(): Promise<void> {
    const line = this.lines.at(this.cursor);
    if (line?.type !== 'hit') return;
    const { session, landingId, marks, snippet } = line.hit;
    const words = marks.map(([start, end]) => snippet.slice(start, end));
    await this.goTo(session, landingId, words);
  }

  async goTo(session: string, entryId: string, words: string[] = []): Promise<void> {
    this.open = false;
    navigation.tab = 'transcript';
    await navigation.open(session, entryId, words);
  }
}

export const finder = new Finder();
