import { serve, upgradeWebSocket } from '@hono/node-server';
import { stringify } from 'devalue';
import { Hono } from 'hono';
import { timingSafeEqual } from 'hono/utils/buffer';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { WebSocketServer, type WebSocket } from 'ws';
import type { Channel } from '../../core/contract/rpc.ts';
import { LIMITS } from '../../core/limits.ts';
import { format, reasonOf, refuse } from '../../core/phrase.ts';
import { Clients } from '../service/clients.ts';
import type { Launch } from '../service/host.ts';
import { createService } from '../service/service.ts';
import { assertFewValues } from '../sessions/nesting.ts';
import { openDatabase } from '../store/store.ts';
import { pages } from './pages.ts';

export interface WebHost {
  url: string;
  close(): Promise<void>;
}

/** Any port, since an SSH tunnel may change it. A rebound DNS name is neither of these hosts. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/;

const INVALID_DATA = 1007;

/** What is not a call has no id to answer to, so it ends the connection, with the cause. */
function channelOf(socket: WebSocket): Channel {
  return {
    post: (message) => socket.send(stringify(message)),
    listen: (listener) => {
      const take = async (bytes: Buffer): Promise<void> => {
        assertFewValues(bytes);
        await listener(JSON.parse(bytes.toString()));
      };
      const refuse = (error: unknown): void =>
        socket.close(INVALID_DATA, Buffer.from(format(reasonOf(error))).toString('utf8', 0, 120));
      socket.on('message', (bytes: Buffer) => void take(bytes).catch(refuse));
    },
  };
}

export async function serveWeb(launch: Launch, port: number): Promise<WebHost> {
  // Where SQLite cannot load, the terminal says so at once.
  openDatabase(':memory:').close();
  const token = randomBytes(24).toString('base64url');
  const clients = new Clients();
  const service = createService(launch, (event) => clients.tell(event));
  const sockets = new WebSocketServer({ noServer: true, maxPayload: LIMITS.requestBytes });
  sockets.on('connection', (socket) =>
    socket.on('error', () => {}).on('close', clients.add(service, channelOf(socket))),
  );

  const app = new Hono()
    .use(async (c, next) => {
      const { host = '', origin } = c.req.header();
      if (!LOOPBACK_HOST.test(host)) return c.text('Refused: wrong Host.', 403);
      if (origin === undefined ? c.req.path === '/socket' : origin !== `http://${host}`) {
        return c.text('Refused: wrong Origin.', 403);
      }
      const isOpen = c.req.path.startsWith('/assets/') || (await timingSafeEqual(token, c.req.query('token') ?? ''));
      return isOpen ? next() : c.text('Refused: open the full address that coppice printed, with its token.', 401);
    })
    .get(
      '/socket',
      upgradeWebSocket(() => ({})),
    )
    .route('/', pages());

  const server = serve({ fetch: app.fetch, hostname: '127.0.0.1', port, websocket: { server: sockets } }) as Server;
  const close = async (): Promise<void> => {
    for (const socket of sockets.clients) socket.terminate();
    server.close().closeAllConnections();
    await service.workspace.close();
  };
  await once(server, 'listening').catch(async (error: unknown) => {
    await close();
    if (!/^(EADDRINUSE|EACCES)$/.test((error as NodeJS.ErrnoException).code ?? '')) throw error;
    refuse('Port {port} is taken or reserved. Give another, or leave out --port.', { port: String(port) });
  });
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/?token=${token}`, close };
}
