import { phrase, type Phrase } from '../phrase.ts';
import { exchangesOf, type Exchanges } from '../session/exchanges.ts';
import type { ContextItem } from './context.ts';

export type AtomKind =
  'user' | 'assistant' | 'bash' | 'tool_exchange' | 'orphan_tool_result' | 'compressed' | 'custom' | 'other';

/** Why an atom stays out of every range. */
export const PROTECTIONS = {
  unanswered: phrase('this tool call has no result yet'),
  parted: phrase('another message stands between this tool call and its result'),
  orphan: phrase('this tool result has no call'),
  compressed: phrase('it is already compressed'),
  edited: phrase('another program has edited it'),
  custom: phrase('an extension added this message'),
  other: phrase('Pi itself keeps this message'),
} satisfies Record<string, Phrase>;
export type Protection = keyof typeof PROTECTIONS;

/** The smallest part of a context that can be compressed. */
export interface Atom {
  ref: string;
  kind: AtomKind;
  items: ContextItem[];
  protection?: Protection;
}

export function refOf(index: number): string {
  return `a${String(index + 1).padStart(4, '0')}`;
}

const isOurs = ({ origin, isForeign, block }: ContextItem): boolean => origin === 'edited' && !isForeign && !block;

/** The ids of the stored messages in an atom, as pi-midcompact lists them. */
export function entryIdsOf({ items }: Atom): string[] {
  return items.filter((item) => item.origin === 'stored' || isOurs(item)).map((item) => item.id);
}

function changeIn(items: ContextItem[]): Protection | undefined {
  return items.some((item) => item.origin !== 'stored' && !isOurs(item)) ? 'edited' : undefined;
}

function singleAtom(item: ContextItem): Omit<Atom, 'ref'> {
  const items = [item];
  const { message } = item;
  if (item.block) return { kind: 'compressed', items, protection: 'compressed' };
  switch (message.role) {
    case 'user':
    case 'assistant':
      return { kind: message.role, items, protection: changeIn(items) };
    case 'bashExecution':
      return { kind: 'bash', items, protection: changeIn(items) };
    case 'toolResult':
      return { kind: 'orphan_tool_result', items, protection: 'orphan' };
    case 'custom':
      return { kind: 'custom', items, protection: 'custom' };
    case 'system':
    case 'branchSummary':
    case 'compactionSummary':
      return { kind: 'other', items, protection: 'other' };
    default:
      message satisfies never;
      return { kind: 'other', items, protection: 'other' };
  }
}

function exchangeAt(
  items: ContextItem[],
  start: number,
  { callsIn, callOf }: Exchanges<ContextItem>,
): Omit<Atom, 'ref'> {
  const reply = items[start];
  let end = start + 1;
  while (callOf.get(items[end])?.reply === reply) end++;
  const own = items.slice(start, end);
  if (reply.block) return { kind: 'compressed', items: own, protection: 'compressed' };
  const calls = callsIn.get(reply) ?? [];
  if (calls.some(({ result }) => !result)) return { kind: 'tool_exchange', items: own, protection: 'unanswered' };
  return { kind: 'tool_exchange', items: own, protection: own.length <= calls.length ? 'parted' : changeIn(own) };
}

export function atomsOf(items: ContextItem[], exchanges = exchangesOf(items)): Atom[] {
  const atoms: Atom[] = [];
  for (let at = 0; at < items.length;) {
    const atom = exchanges.callsIn.has(items[at]) ? exchangeAt(items, at, exchanges) : singleAtom(items[at]);
    atoms.push({ ref: refOf(atoms.length), ...atom });
    at += atom.items.length;
  }
  return atoms;
}

/** The position of the atom that holds each entry id. */
export function positionsOf(atoms: Atom[]): Map<string, number> {
  return new Map(atoms.flatMap(({ items }, at) => items.map(({ id }) => [id, at])));
}
