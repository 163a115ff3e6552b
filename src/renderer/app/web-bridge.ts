import { parse } from 'devalue';
import { ServiceClient } from '../../core/contract/client.ts';
import type { Bridge } from '../../core/contract/index.ts';
import { failed, type Reply } from '../../core/contract/reply.ts';
import { refuseLargeRequest } from '../../core/contract/request-size.ts';
import type { Channel } from '../../core/contract/rpc.ts';
import { LIMITS } from '../../core/limits.ts';
import { phrase } from '../../core/phrase.ts';

/** A socket, since a browser allows all of its tabs together only six HTTP connections to a host. */
async function openSocket(onClose: () => void): Promise<Channel> {
  const socket = new WebSocket(`ws://${location.host}/socket${location.search}`);
  socket.onclose = onClose;
  await new Promise((resolve) => (socket.onopen = resolve));
  return {
    post: (message) => {
      const bytes = new TextEncoder().encode(JSON.stringify(message));
      if (bytes.length > LIMITS.requestBytes) refuseLargeRequest();
      socket.send(bytes);
    },
    listen: (listener) => (socket.onmessage = ({ data }) => listener(parse(data as string))),
  };
}

/** The contract in a browser. The clipboard and the browser that matter are this machine's, not the server's. */
export function webBridge(): Bridge {
  const whyLost = phrase('Coppice cannot be reached. If it has stopped, start it again and open the new address.');
  const { calls, listen } = new ServiceClient(openSocket, whyLost).bridge;
  const done: Reply<void> = { ok: true, value: undefined };
  return {
    listen,
    calls: {
      ...calls,
      copyText: (input) => navigator.clipboard.writeText((input as { text: string }).text).then(() => done, failed),
      openLink: async (input) => {
        const reply = await calls.openLink(input);
        if (reply.ok) open((input as { url: string }).url, '_blank', 'noopener,noreferrer');
        return reply;
      },
    },
  };
}
