import type { ExtensionAPI } from '@earendil-works/pi-coding-agent';
import { toJsonSchema } from '@valibot/to-json-schema';
import { INSTRUCTIONS } from '../core/planner/instructions.ts';
import { RELAY, TOOLS, type Relayed, type RelayedResult } from '../core/planner/tools.ts';
import { Forgetter } from './forgetter.ts';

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
      execute: async (_id, args, signal, _update, { ui }) => {
        const reply = await ui.input(RELAY, JSON.stringify({ name, input: args } satisfies Relayed), { signal });
        if (!reply) throw new Error('Stopped.');
        const { text, isError, settled } = JSON.parse(reply) as RelayedResult;
        if (isError) throw new Error(text);
        return { content: [{ type: 'text', text }], details: { settled } };
      },
    });
  }
  pi.registerCommand(RELAY, { description: 'Tells the app that its tools have loaded', handler: async () => {} });

  const forgetter = new Forgetter();
  pi.on('before_agent_start', () => ({ systemPrompt: INSTRUCTIONS }));
  pi.on('tool_call', ({ toolName }) =>
    Object.hasOwn(TOOLS, toolName) ? {} : { block: true, reason: 'No such tool.' },
  );
  pi.on('context', ({ messages }, { model }) => ({
    messages: forgetter.fit(messages, model?.contextWindow ?? Infinity),
  }));
  // Pi counts what was forgotten too, and on a window of 16k or less it would compact after every reply.
  pi.on('session_before_compact', () => ({ cancel: true }));
  // A talk may never be taken up again, and the user did not agree to pay for keeping its cache warm.
  pi.on('cache_warming_decision', () => ({ action: 'stop' }));
}
