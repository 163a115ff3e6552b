import { asText, isRecord, type Entry, type Message } from '../../core/session/entry.ts';
import { exchangesOf } from '../../core/session/exchanges.ts';
import type { Place } from '../../core/session/skeleton-builder.ts';
import { actionsOf, filesTouched } from '../../core/tools/actions.ts';
import { filesOf } from '../../core/tools/effects.ts';
import { projectPath } from '../../core/tools/paths.ts';

/** Where a reply is: its position among the entries, and its bytes. */
export interface ReplyPlace extends Pick<Place, 'offset' | 'length'> {
  entry: number;
}

/** A row of `touches`, without its session, and with the name in place of its id. */
export type Touch = [
  name: string,
  result: number,
  changes: number,
  reply: number,
  offset: number,
  length: number,
  time: number,
];

/** Past this many results of one reply, a result is paired with the reply alone, which keeps the work linear. */
const MOST_PAIRED = 50;
/** Anything longer is no file's name. */
const LONGEST_NAME = 1024;

export function baseOf(name: string): string {
  return name.slice(name.lastIndexOf('/') + 1).toLowerCase();
}

/** Gathers which files the calls of one session read or changed, as their results come. */
export class TouchReader {
  readonly touches: Touch[] = [];
  /** The latest reply, whose results may come in a later reading. */
  reply?: ReplyPlace;
  readonly #cwd: unknown;
  #exchange: { message: Message }[] = [];

  constructor(cwd: unknown) {
    this.#cwd = cwd;
  }

  add(entry: Entry, { entry: position, offset, length }: ReplyPlace): void {
    if (entry.type !== 'message' || !isRecord(entry.message) || entry.coppice) return;
    const { message } = entry;
    if (message.role === 'assistant') {
      this.reply = { entry: position, offset, length };
      this.#exchange = [{ message }];
    }
    if (message.role !== 'toolResult' || !this.reply) return;
    if (this.#exchange.length > MOST_PAIRED) this.#exchange.length = 1;
    const result = { message };
    this.#exchange.push(result);
    const call = exchangesOf(this.#exchange).callOf.get(result)?.call;
    if (!call || (!message.nestedCalls && filesOf(call).length === 0)) return;

    const actions = actionsOf(call, message);
    const time = Date.parse(asText(entry.timestamp)) || 0;
    for (const effect of ['reads', 'changes'] as const) {
      for (const named of filesTouched(actions, effect).filter((name) => name.length <= LONGEST_NAME)) {
        const { entry: reply, offset, length } = this.reply;
        const name = projectPath(named, this.#cwd);
        this.touches.push([name, position, Number(effect === 'changes'), reply, offset, length, time]);
      }
    }
  }
}
