import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { Home, ROOT } from './home.js';

const packageDir = (name) => join(ROOT, 'node_modules', name);
const binOf = (name) => join(packageDir(name), JSON.parse(readFileSync(join(packageDir(name), 'package.json'))).bin.pi);

export const PI = binOf('@earendil-works/pi-coding-agent');
export const LEGACY_PI = binOf('pi-legacy');

/** Real Pi's session module, the oracle. `SessionManager.open` writes, so give it copies. */
export const oracle = await import(
  pathToFileURL(join(packageDir('@earendil-works/pi-coding-agent'), 'dist/core/session-manager.js')).href
);

function* eventsOf({ text, calls = [], inputTokens = 1 }) {
  yield {
    type: 'message_start',
    message: { id: 'm', role: 'assistant', content: [], usage: { input_tokens: inputTokens, output_tokens: 0 } },
  };
  const blocks = [
    ...(text
      ? [
          [
            { type: 'text', text: '' },
            { type: 'text_delta', text },
          ],
        ]
      : []),
    ...calls.map(([name, input]) => [
      { type: 'tool_use', id: `toolu_${crypto.randomUUID().slice(0, 8)}`, name, input: {} },
      { type: 'input_json_delta', partial_json: JSON.stringify(input) },
    ]),
  ];
  for (const [index, [content_block, delta]] of blocks.entries()) {
    yield { type: 'content_block_start', index, content_block };
    yield { type: 'content_block_delta', index, delta };
    yield { type: 'content_block_stop', index };
  }
  yield {
    type: 'message_delta',
    delta: { stop_reason: calls.length ? 'tool_use' : 'end_turn' },
    usage: { output_tokens: 1 },
  };
  yield { type: 'message_stop' };
}

/**
 * A provider on loopback, made the default model of Pi in `home`. `answer(request, count)` gives
 * `{ text, calls: [[name, input]], inputTokens }`, or `{ status, error }` to fail.
 */
export async function scriptedProvider(home, answer = () => ({ text: 'ok' }), { contextWindow = 1e8, settings } = {}) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const request = await json(incoming);
    const reply = await answer(request, requests.push(request) - 1);
    response.writeHead(reply.status ?? 200, { 'content-type': reply.error ? 'application/json' : 'text/event-stream' });
    if (reply.error) return response.end(JSON.stringify({ type: 'error', error: reply.error }));
    for (const event of eventsOf(reply)) response.write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const cost = { input: 3, output: 15, cacheRead: 0, cacheWrite: 0 };
  const models = [{ id: 'scripted-1', input: ['text', 'image'], contextWindow, maxTokens: 1000, cost }];
  const scripted = {
    baseUrl: `http://127.0.0.1:${server.address().port}`,
    api: 'anthropic-messages',
    apiKey: 'none',
    models,
  };
  const defaults = {
    defaultProvider: 'scripted',
    defaultModel: 'scripted-1',
    compaction: { enabled: false },
    retry: { enabled: false },
  };
  home.write('.pi/agent/models.json', JSON.stringify({ providers: { scripted } }));
  home.write('.pi/agent/settings.json', JSON.stringify({ ...defaults, ...settings }));
  return { requests, close: () => server.close().closeAllConnections() };
}

/** The breaches of the Messages protocol that a provider answers with 400. */
export function requestFaults(messages) {
  const faults = [];
  let waiting = new Set();
  for (const { content } of messages) {
    const blocks = Array.isArray(content) ? content : [];
    if (content.length === 0) faults.push('an empty message');
    for (const { type, tool_use_id: id } of blocks) {
      if (type === 'tool_result' && !waiting.delete(id)) faults.push(`result ${id} without its call`);
    }
    for (const id of waiting) faults.push(`call ${id} without its result`);
    waiting = new Set(blocks.filter(({ type }) => type === 'tool_use').map(({ id }) => id));
  }
  return faults;
}

/** Resumes a copy of a session in real Pi and gives the request it makes: `{ messages, text, faults }`. */
export async function whatPiSends(file, { pi = PI, args = [] } = {}) {
  const home = new Home();
  const provider = await scriptedProvider(home);
  try {
    const [header, ...lines] = readFileSync(file, 'utf8').split('\n');
    const copy = home.write(
      'copy/session.jsonl',
      [JSON.stringify({ ...JSON.parse(header), cwd: home.path }), ...lines].join('\n'),
    );
    const command = [
      pi,
      '--session',
      copy,
      '--provider',
      'scripted',
      '--model',
      'scripted-1',
      ...args,
      '--print',
      'ping',
    ];
    const run = promisify(execFile)(process.execPath, command, { cwd: home.path, env: home.env });
    run.child.stdin.end();
    await run;
    const [{ messages }] = provider.requests;
    return { messages, text: JSON.stringify(messages), faults: requestFaults(messages) };
  } finally {
    provider.close();
    home.remove();
  }
}
