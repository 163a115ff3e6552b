import { phrase, type Phrase } from '../phrase.ts';
import { callsOf } from '../session/message.ts';
import type { ContextItem } from './context.ts';

export type AtomKind =
  'user' | 'assistant' | 'bash' | 'tool_exchange' | 'orphan_tool_result' | 'compressed' | 'custom' | 'other';

/** Why an atom stays out of every range. */
export const PROTECTIONS = {
  unanswered: phrase('this tool call has no result yet'),
  tangled: phrase('its tool call id is used more than once'),
  orphan: phrase('this tool result has no call'),
  compressed: phrase('it is already compressed'),
  edited: phrase('it was edited after it was sent'),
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

/** The ids of the stored messages in an atom, as pi-midcompact lists them. */
export function entryIdsOf({ items }: Atom): string[] {
  return items.filter((item) => item.origin === 'stored').map((item) => item.id);
}

function changeIn(items: ContextItem[]): Protection | undefined {
  return items.some((item) => item.origin !== 'stored') ? 'edited' : undefined;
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

export function atomsOf(items: ContextItem[]): Atom[] {
  const callIds = items.map(({ message }) => callsOf(message).map((call) => call.id));
  const mentions = new Map<string, number>();
  items.forEach(({ message }, at) => {
    for (const id of message.role === 'toolResult' ? [message.toolCallId] : callIds[at]) {
      mentions.set(id, (mentions.get(id) ?? 0) + 1);
    }
  });

  const exchangeAt = (start: number): Omit<Atom, 'ref'> => {
    const called = new Set(callIds[start]);
    const waiting = new Set(called);
    let end = start + 1;
    for (; end < items.length && waiting.size > 0; end++) {
      const { message } = items[end];
      if (message.role !== 'toolResult' || !called.has(message.toolCallId)) break;
      waiting.delete(message.toolCallId);
    }
    const own = items.slice(start, end);
    const tangled = callIds[start].some((id) => mentions.get(id) !== 2);
    const protection = waiting.size > 0 ? 'unanswered' : tangled ? 'tangled' : changeIn(own);
    return { kind: 'tool_exchange', items: own, protection };
  };

  const atoms: Atom[] = [];
  for (let at = 0; at < items.length;) {
    const atom = callIds[at].length > 0 && !items[at].block ? exchangeAt(at) : singleAtom(items[at]);
    atoms.push({ ref: refOf(atoms.length), ...atom });
    at += atom.items.length;
  }
  return atoms;
}
