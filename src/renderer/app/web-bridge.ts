import { parse } from 'devalue';
import { CALL_NAMES, type Bridge, type CallName, type Event } from '../../core/contract/index.ts';
import { failed, type Reply } from '../../core/contract/reply.ts';
import { refuse } from '../../core/phrase.ts';

async function post(name: CallName, input: unknown): Promise<Reply<unknown>> {
  try {
    const response = await fetch(`/api/${name}${location.search}`, {
      method: 'POST',
      body: JSON.stringify(input),
    }).catch(() => refuse('Coppice is no longer running. Start it again and open the new address.'));
    const text = await response.text();
    return response.ok ? (parse(text) as Reply<unknown>) : refuse('{cause}', { cause: text });
  } catch (error) {
    return failed(error);
  }
}

/** The contract over HTTP. The clipboard and the browser that matter are this machine's, not the server's. */
export function webBridge(): Bridge {
  const done: Reply<void> = { ok: true, value: undefined };
  const calls = Object.fromEntries(CALL_NAMES.map((name) => [name, (input: unknown) => post(name, input)]));
  return {
    calls: {
      ...(calls as Bridge['calls']),
      copyText: (input) => navigator.clipboard.writeText((input as { text: string }).text).then(() => done, failed),
      openLink: async (input) => {
        const reply = await post('openLink', input);
        if (reply.ok) open((input as { url: string }).url, '_blank', 'noopener,noreferrer');
        return reply;
      },
    },
    listen: (listener) => {
      new EventSource(`/events${location.search}`).onmessage = ({ data }) => listener(parse(data as string) as Event);
    },
  };
}
