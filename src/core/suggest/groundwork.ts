import { groupBy } from '../group.ts';
import { appliesEdits, assertObeys } from '../agents/agents.ts';
import { analysisOf, type Analysis } from '../context/analysis.ts';
import type { Context } from '../context/context.ts';
import { deletablesOf, storedIndexes } from '../deletion/deletable.ts';
import { laterWorkOf, planningTalkOf } from '../change/later-work.ts';
import { LIMITS } from '../limits.ts';
import { stringChars } from '../session/describe.ts';
import type { DeletionMode } from '../session/entry.ts';
import { blockChars, blocksOf, callsOf, isFailure, isUnsent } from '../session/message.ts';
import { blocksLeavingWith, isThinking, obstacleToThinking } from '../session/providers.ts';
import { bareCallOf } from '../trim/bare-call.ts';
import type { KeepRule } from './keep-rules.ts';
import type { Source } from './material.ts';
import { namesUsedIn, type Name } from './names.ts';
import { isListable } from './order.ts';
import type { Stretch } from './stretches.ts';
import { surveyOf, type Survey } from './survey.ts';

export interface SuggesterOptions {
  /** The work that comes next, in the user's words. */
  next?: string;
  keep?: KeepRule[];
  /** Deletes only: no trim and no summary. Always so for an agent that obeys neither. */
  verbatim?: boolean;
  mode?: DeletionMode;
  /** The extension commits the plan, which leaves an open draft of pi-midcompact's as it is. */
  inPi?: boolean;
}

/** What a plan needs to know of a source besides its text. */
export interface Layout {
  tokens: number;
  blockChars: number[];
  thinking: number[];
  isProtected: boolean;
  /** Under Atomic's rule, the turn with all of whose thinking replies it must go. */
  goesWithTurn?: number;
  /** How deletions name its blocks. Absent if they cannot. */
  storedIndexes?: number[];
}

const NONE: ReadonlySet<number> = new Set();
/** The rules of deletion protect the last five messages, and summaries leave them alone too. */
const RECENT_MESSAGES = 5;

/** What holds for every plan of one context: what it says, and what may leave it. It never reads the session again. */
export class Groundwork {
  readonly analysis: Analysis;
  readonly survey: Survey;
  readonly trims: boolean;
  /** By the index of a source. */
  readonly layouts: Layout[];
  /** By atom. */
  readonly sourcesIn: Source[][];
  readonly canSummarise: boolean[];
  /** What leaves with any plan: pi-midcompact's planning talk. */
  readonly planning: Source[];
  /** Whether the next message that is sent is a reply with a call. */
  readonly precedesCall: boolean[] = [];
  /** By the index of a name. */
  readonly holders: Int32Array;
  /** The names that a marker may list: the indexes of those that each stretch holds, and those that it is home to. */
  readonly listableIn: number[][];
  readonly homeOf: Map<Stretch, Name[]>;
  readonly #carrierTokens: number[];
  /** A failed reply is no source, and its thinking would stay. */
  readonly #turnsWithUnsent: Set<number>;

  constructor(context: Context, options: SuggesterOptions) {
    const { next = '', keep = [], verbatim = false, mode = 'standard', inPi = false } = options;
    assertObeys(context.session.agent, 'deletions');
    this.analysis = analysisOf(context);
    const { atoms } = this.analysis;
    this.trims = !verbatim && appliesEdits(context.session.agent);
    this.survey = surveyOf(atoms, keep, { next, usedLater: namesUsedIn(laterWorkOf(context)) });
    const { sources, names } = this.survey;
    const talk = inPi ? NONE : planningTalkOf(context);
    this.planning = sources.filter(({ item }) => talk.has(item.entry));

    const rules = new Map(deletablesOf(context, mode).map((row) => [row.item, row]));
    this.layouts = sources.map(({ item }) => {
      const blocks = blocksOf(item.message);
      return {
        tokens: this.analysis.tokensOf(item),
        blockChars: blocks.map((block) => blockChars(block, stringChars)),
        thinking: blocks.flatMap((block, at) => (isThinking(block) ? at : [])),
        isProtected: Boolean(rules.get(item)?.protection) || blocks.length > LIMITS.blocks,
        goesWithTurn: rules.get(item)?.goesWhole ? rules.get(item)?.turn : undefined,
        storedIndexes: storedIndexes(context, item),
      };
    });

    this.#turnsWithUnsent = new Set(
      [...rules.values()].flatMap(({ item, goesWhole, turn }) => (goesWhole && isUnsent(item.message) ? turn : [])),
    );
    this.#carrierTokens = new Array<number>(atoms.length);
    this.sourcesIn = atoms.map(() => []);
    for (const source of sources) this.sourcesIn[source.atom].push(source);
    const firstRecent = sources.at(-RECENT_MESSAGES)?.atom ?? 0;
    this.canSummarise = atoms.map(({ protection }, at) => this.trims && !protection && at < firstRecent);
    for (let at = atoms.length - 1, isCall = false; at >= 0; at--) {
      this.precedesCall[at] = isCall;
      const [head] = this.sourcesIn[at];
      if (head) isCall = callsOf(head.item.message).length > 0;
    }
    this.holders = Int32Array.from(names.all, ({ holders }) => holders.length);
    const listable = new Set(this.trims ? names.all.filter((name) => isListable(name, this.survey)) : []);
    this.listableIn = names.held.map((held) => held.flatMap((name) => (listable.has(name) ? name.index : [])));
    this.homeOf = groupBy(listable, ({ index }) => this.survey.worths.names[index].home);
  }

  /** What the first call of an atom takes if it stays with a summary. One that failed is the last choice. */
  carrierTokens(atom: number): number {
    const [{ item, calls }] = this.sourcesIn[atom];
    this.#carrierTokens[atom] ??= this.analysis.tokensAs(item, {
      role: 'assistant',
      content: bareCallOf(item.message),
    });
    return this.#carrierTokens[atom] * (isFailure(calls[0].result.item.message) ? 2 : 1);
  }

  /** Atomic's replies with thinking, for each turn that could lose them all. */
  thinkingTurns(): Source[][] {
    const { sources, guards } = this.survey;
    const lastTurn = sources.filter(({ item }) => item.message.role === 'user').length;
    const isFree = (source: Source): boolean =>
      !this.layouts[source.index].isProtected && !source.passages.some((passage) => guards.lines.has(passage));
    const mayGo = (reply: Source): boolean =>
      isFree(reply) && reply.calls.every((call) => isFree(call.result) && !guards.calls.has(call));
    const byTurn = groupBy(sources, ({ index }) => this.layouts[index].goesWithTurn);
    return [...byTurn].flatMap(([turn, replies]) =>
      turn !== undefined && turn < lastTurn && !this.#turnsWithUnsent.has(turn) && replies.every(mayGo)
        ? [replies]
        : [],
    );
  }

  /** Of the blocks that a plan has given up in a source, and the thinking that goes with them, those that can leave. */
  leaving(source: Source, givenUp: ReadonlySet<number>): ReadonlySet<number> {
    const { isProtected, goesWithTurn, thinking, blockChars, storedIndexes } = this.layouts[source.index];
    if (isProtected || goesWithTurn !== undefined) return NONE;
    const { item, calls, passages, atom } = source;
    const asked = new Set(givenUp);
    for (const call of calls) {
      const isRecovery = this.trims && this.survey.guards.recoveries.has(call);
      if (isRecovery || this.layouts[call.result.index].isProtected) asked.delete(call.block);
    }
    const losesCalls = calls.length > 0 && calls.every(({ block }) => asked.has(block));
    if (losesCalls)
      for (const { kind, text, block } of passages) if (kind === 'prose' && !text.trim()) asked.add(block);

    const takesAll = blockChars.every((_, block) => asked.has(block) || thinking.includes(block));
    if (takesAll) return calls.length > 0 ? new Set(blockChars.keys()) : NONE;
    // Gemini refuses a reply with no call directly before one with a call, and people do change models.
    if (!storedIndexes || (this.trims && losesCalls && this.precedesCall[atom])) return NONE;
    if (thinking.length > 0 && obstacleToThinking(item.message)) for (const block of thinking) asked.delete(block);
    const takesRest = (): boolean => blocksLeavingWith(item.message, asked).size === blockChars.length;
    if (takesRest()) for (const block of thinking) asked.delete(block + 1);
    return asked.size === 0 || takesRest() ? NONE : blocksLeavingWith(item.message, asked);
  }
}
