import type { ContextEvent, ExtensionAPI } from '@earendil-works/pi-coding-agent';
import { toJsonSchema } from '@valibot/to-json-schema';
import { INSTRUCTIONS } from '../core/planner/instructions.ts';
import { RELAY, TOOLS, type Relayed, type RelayedResult } from '../core/planner/tools.ts';
import { roughTokens } from '../core/session/message.ts';
import { staleReasoningOf } from '../core/session/providers.ts';

/** Shares of the model's window. Results go in batches, so that the provider's cache holds in between. */
const PAGE = 0.08;
const FULL = 0.5;
const EASED = 0.3;
const LARGEST_PAGE_CHARS = 48_000;
const DROPPED = [{ type: 'text' as const, text: '(Dropped to save room. Call the tool again if you need it.)' }];

/** Some models refuse their own thinking once anything before it has changed. */
function dropBoundThinking(message: ContextEvent['messages'][number]): void {
  if (message.role !== 'assistant' || staleReasoningOf(message.model) !== 'refused') return;
  message.content = message.content.filter(({ type }) => type !== 'thinking');
}

/** Keeps the talk inside the window by dropping its oldest tool results. The user's answers stay. */
function forgetter(): (messages: ContextEvent['messages'], window: number) => void {
  let dropped = 0;
  /** How many messages there were when a result was last dropped. */
  let outdated = 0;
  return (messages, window) => {
    const results = messages
      .filter((message) => message.role === 'toolResult')
      .filter(({ toolName }) => toolName !== 'ask');
    for (const result of results.slice(0, dropped)) result.content = DROPPED;
    let size = messages.reduce((sum, message) => sum + roughTokens(message), 0);
    const goal = size > window * FULL ? window * EASED : Infinity;
    for (; size > goal && dropped < results.length - 1; dropped++) {
      outdated = messages.length;
      size -= roughTokens(results[dropped]);
      results[dropped].content = DROPPED;
    }
    messages.slice(0, outdated).forEach(dropBoundThinking);
  };
}

/** Runs in the Pi that the app starts for planning. Its tools only pass each call on to the app. */
export default function planner(pi: ExtensionAPI): void {
  for (const [name, { description, input }] of Object.entries(TOOLS)) {
    const { $schema, ...parameters } = toJsonSchema(input);
    pi.registerTool({
      name,
      label: name,
      description,
      parameters,
      executionMode: 'sequential',
      execute: async (_id, args, signal, _update, { ui, model }) => {
        const pageChars = Math.round(Math.min((model?.contextWindow ?? Infinity) * PAGE * 4, LARGEST_PAGE_CHARS));
        const reply = await ui.input(RELAY, JSON.stringify({ name, input: args, pageChars } satisfies Relayed), {
          signal,
        });
        const { text, isError } = reply ? (JSON.parse(reply) as RelayedResult) : { text: 'Stopped.', isError: true };
        if (isError) throw new Error(text);
        return { content: [{ type: 'text', text }], details: {} };
      },
    });
  }
  pi.registerCommand(RELAY, { description: 'Tells the app that its tools have loaded', handler: async () => {} });

  const forget = forgetter();
  pi.on('before_agent_start', () => ({ systemPrompt: INSTRUCTIONS }));
  pi.on('tool_call', ({ toolName }) =>
    Object.hasOwn(TOOLS, toolName) ? {} : { block: true, reason: 'No such tool.' },
  );
  pi.on('context', ({ messages }, { model }) => {
    forget(messages, model?.contextWindow ?? Infinity);
    return { messages };
  });
  // A talk may never be taken up again, and the user did not agree to pay for keeping its cache warm.
  pi.on('cache_warming_decision', () => ({ action: 'stop' }));
}
