import { asText, isRecord, type Message, type ToolCall } from '../session/entry.ts';
import { callsOf, pathOf, textOf } from '../session/message.ts';
import type { DraftData, TransactionData } from '../session/midcompact-records.ts';
import type { Session } from '../session/session.ts';
import { Kind, noteOf } from '../session/skeleton.ts';
import { storedMessages } from '../session/stored-messages.ts';
import { pathTo } from '../session/tree.ts';
import { effectOf } from '../tools/effects.ts';

/** For pi-midcompact a transaction is open for as long as it is on the path. Its abort goes back to the anchor. */
export interface OpenTransaction {
  data: TransactionData;
  entry: number;
  anchor: number;
  /** Its latest draft. */
  draft?: { entry: number; data: DraftData };
  /** The entries from the path's first transaction to the leaf. */
  since: number[];
}

export function transactionAt(session: Session, leaf: number): OpenTransaction | undefined {
  const { skeleton } = session;
  if (!skeleton.kind.includes(Kind.transaction)) return undefined;
  const path = pathTo(skeleton, leaf);
  const isTransaction = (entry: number): boolean => skeleton.kind[entry] === Kind.transaction;
  const first = path.findIndex(isTransaction);
  if (first < 0) return undefined;
  const since = [...path.subarray(first)];
  const entry = since.findLast(isTransaction) as number;
  const { data } = session.read(entry) as { data: TransactionData };
  const anchor = session.find(data.anchorEntryId);
  if (!path.includes(anchor)) return undefined;
  const latest = since.findLast((at) => noteOf(skeleton, at, 'draft')?.transactionId === data.id);
  const draft =
    latest === undefined ? undefined : { entry: latest, data: (session.read(latest) as { data: DraftData }).data };
  return { data, entry, anchor, draft, since };
}

const TOOL = 'midcompact';
/** How the prompt starts that pi-midcompact sends when it opens a transaction. */
const OPENING = 'A mid-compaction transaction is active';
/** These give the model nothing, or are written anew wherever Pi goes on. */
const NEUTRAL = new Set<number>([Kind.label, Kind.name, Kind.usage, Kind.marker, Kind.system]);
const TALK = new Set<number>([Kind.user, Kind.assistant, Kind.toolResult, Kind.customMessage]);

/** Whether an entry is one that only pi-midcompact's planning reads. */
export function isPlanningRecord({ skeleton }: Session, entry: number): boolean {
  const kind = skeleton.kind[entry];
  const customType = noteOf(skeleton, entry, 'custom')?.customType ?? '';
  return kind === Kind.transaction || kind === Kind.draft || customType.startsWith(`${TOOL}-`);
}

function plans({ name, arguments: input }: ToolCall): boolean {
  const request: unknown = input?.request ?? input;
  return name === TOOL && !(isRecord(request) && asText(request.action).startsWith('recall'));
}

/** A turn is planning if pi-midcompact began it or the model planned in it, and nothing else was done in it. */
function isPlanningTurn(messages: Message[]): boolean {
  const calls = messages.flatMap(callsOf);
  const readsSkill = (call: ToolCall): boolean =>
    effectOf(call) === 'reads' && pathOf(call).includes(`skills/${TOOL}/`);
  const isTheirs = (message: Message): boolean =>
    message.role !== 'custom' || asText(message.customType).startsWith(`${TOOL}-`);
  return (
    (textOf(messages[0]).startsWith(OPENING) || calls.some(plans)) &&
    calls.every((call) => call.name === TOOL || readsSkill(call)) &&
    messages.every(isTheirs)
  );
}

/** What has happened under an open transaction: the turns that were provably planning, and whether there is more. */
export function planningIn(session: Session, { since }: OpenTransaction): { turns: number[][]; holdsWork: boolean } {
  const { kind } = session.skeleton;
  const talk: number[][] = [];
  let holdsOther = false;
  for (const entry of since) {
    if (!TALK.has(kind[entry])) holdsOther ||= !NEUTRAL.has(kind[entry]) && !isPlanningRecord(session, entry);
    else if (kind[entry] === Kind.user || talk.length === 0) talk.push([entry]);
    else talk[talk.length - 1].push(entry);
  }
  const turns = talk.filter((turn) => isPlanningTurn(turn.flatMap((entry) => storedMessages(session.read(entry)))));
  return { turns, holdsWork: holdsOther || turns.length < talk.length };
}
