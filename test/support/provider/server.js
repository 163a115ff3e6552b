import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { StrictModel } from './model.js';
import { bindsReasoning } from './signatures.js';

const COST = { input: 3, output: 15, cacheRead: 0, cacheWrite: 0 };

function fail(response, status, body) {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

function stream(response, events) {
  const frame = (event) => `${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`;
  response.writeHead(200, { 'content-type': 'text/event-stream' }).end(events.map(frame).join(''));
}

/**
 * A strict provider on loopback, made the default model of Pi in `home`. It refuses with 400 what the real one would.
 * Pi keeps its default settings, except that it does not wait to retry a failure.
 * For any other request, `answer(request, count)` gives `{ thinking, text, calls: [[name, input]] }`, or
 * `{ status, error }` or `{ status, page }` to fail. A reply's `inputTokens` stands in for the true count.
 *
 * It poses as `provider`, `api` and `model`, whose id decides whether reasoning is bound; `otherModels` are more ids.
 * `window` is the real limit and `catalogWindow` what Pi is told. With `thinks`, every reply starts with thinking.
 *
 * Gives `requests` as they came, `readings` (`{ input, cap, dropped, faults }` for each) and all the `refusals`.
 */
export async function scriptedProvider(home, answer = () => ({ text: 'ok' }), options = {}) {
  const { provider = 'scripted', api = 'anthropic-messages', model = 'scripted-1', otherModels = [] } = options;
  const { window = 1e8, catalogWindow = window, maxTokens = 32_000, charsPerToken, thinks = false } = options;
  // The Claude models that bind their thinking have only the adaptive kind.
  const isAdaptive = api === 'anthropic-messages' && bindsReasoning(model);
  const { compat = isAdaptive ? { forceAdaptiveThinking: true } : undefined, settings } = options;
  const strict = new StrictModel({ api, window, charsPerToken });
  const [requests, readings, refusals] = [[], [], []];
  let isLearning = false;

  const server = createServer(async (incoming, response) => {
    // Google names the model in the address.
    const request = { model: /models\/(.+):/.exec(incoming.url)?.[1], ...(await json(incoming)) };
    if (isLearning) {
      strict.learn(request);
      return fail(response, 400, strict.format.error('Noted.'));
    }
    const count = requests.push(request) - 1;
    const reading = strict.read(request);
    const { input, cap, dropped, faults } = reading;
    readings.push({ input, cap, dropped, faults });
    refusals.push(...faults);
    if (faults.length > 0) return fail(response, 400, strict.format.error(faults[0]));
    const reply = await answer(request, count);
    if (reply.page) return response.writeHead(reply.status, { 'content-type': 'text/html' }).end(reply.page);
    if (reply.error) return fail(response, reply.status, { type: 'error', error: reply.error });
    stream(response, strict.answer(reading, { ...(thinks && { thinking: 'Let me see.' }), ...reply }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const traits = {
    input: ['text', 'image'],
    reasoning: thinks,
    contextWindow: catalogWindow,
    maxTokens,
    cost: COST,
    compat,
  };
  const models = [model, ...otherModels].map((id) => ({ id, api, ...traits }));
  const baseUrl = `http://127.0.0.1:${server.address().port}`;
  const defaults = { defaultProvider: provider, defaultModel: model, retry: { enabled: false } };
  home.write(
    '.pi/agent/models.json',
    JSON.stringify({ providers: { [provider]: { baseUrl, api, apiKey: 'none', models } } }),
  );
  home.write('.pi/agent/settings.json', JSON.stringify({ ...defaults, ...settings }));

  return {
    requests,
    readings,
    refusals,
    /** Pi's options that choose this model over a session's own. */
    args: ['--provider', provider, '--model', model],
    knows: strict.signatures.has,
    /** The requests that come while `show` runs only teach where their signatures belong. */
    async learn(show) {
      isLearning = true;
      await show();
      isLearning = false;
    },
    close: () => server.close().closeAllConnections(),
  };
}
