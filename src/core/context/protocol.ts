import { callsOf, isUnsent } from '../session/message.ts';
import type { ContextItem } from './context.ts';

export interface ProtocolFaults {
  /** Results whose call the provider does not get just before them. Every request with one is refused. */
  orphans: ContextItem[];
  /** Calls with no result, by call id. Pi makes one up for each. */
  unanswered: Map<string, ContextItem>;
}

export function protocolFaults(items: ContextItem[]): ProtocolFaults {
  const faults: ProtocolFaults = { orphans: [], unanswered: new Map() };
  let open = new Set<string>();
  for (const item of items) {
    const { message } = item;
    if (message.role === 'toolResult') {
      if (open.delete(message.toolCallId)) faults.unanswered.delete(message.toolCallId);
      else faults.orphans.push(item);
    } else if (message.role === 'assistant' || (message.role !== 'system' && !isUnsent(message))) {
      open = new Set(isUnsent(message) ? [] : callsOf(message).map((call) => call.id));
      for (const id of open) faults.unanswered.set(id, item);
    }
  }
  return faults;
}
