import { serve } from '@hono/node-server';
import { stringify } from 'devalue';
import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { streamSSE, type SSEStreamingApi } from 'hono/streaming';
import { timingSafeEqual } from 'hono/utils/buffer';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { failed } from '../../core/contract/reply.ts';
import { LIMITS } from '../../core/limits.ts';
import type { Launch } from '../service/host.ts';
import { pages } from './pages.ts';
import { refuseLargeRequest } from '../service/request-size.ts';
import { createService } from '../service/service.ts';
import { assertFewValues } from '../sessions/nesting.ts';

export interface WebHost {
  url: string;
  close(): Promise<void>;
}

/** Any port, since an SSH tunnel may change it. A rebound DNS name is neither of these hosts. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/;

export async function serveWeb(launch: Launch, port: number): Promise<WebHost> {
  const token = randomBytes(24).toString('base64url');
  const listeners = new Set<SSEStreamingApi>();
  const service = createService(launch, (event) => {
    for (const stream of listeners) void stream.writeSSE({ data: stringify(event) });
  });

  const app = new Hono()
    .use(async (c, next) => {
      const { host = '', origin } = c.req.header();
      if (!LOOPBACK_HOST.test(host)) return c.text('Refused: wrong Host.', 403);
      if (origin === undefined ? c.req.method !== 'GET' : origin !== `http://${host}`) {
        return c.text('Refused: wrong Origin.', 403);
      }
      const isOpen = c.req.path.startsWith('/assets/') || (await timingSafeEqual(token, c.req.query('token') ?? ''));
      return isOpen ? next() : c.text('Refused: open the full address that coppice printed, with its token.', 401);
    })
    .post('/api/:name', bodyLimit({ maxSize: LIMITS.requestBytes, onError: refuseLargeRequest }), async (c) => {
      assertFewValues(Buffer.from(await c.req.arrayBuffer()));
      const input: unknown = await c.req.json().catch(() => null);
      return c.text(stringify(await service.dispatch(c.req.param('name'), input)));
    })
    .get('/events', (c) =>
      streamSSE(c, async (stream) => {
        listeners.add(stream);
        await stream.write(': listening\n\n');
        await new Promise<void>((resolve) => stream.onAbort(resolve));
        listeners.delete(stream);
      }),
    )
    .route('/', pages())
    .onError((error, c) => c.text(stringify(failed(error))));

  const server = serve({ fetch: app.fetch, hostname: '127.0.0.1', port }) as Server;
  const close = async (): Promise<void> => {
    server.close().closeAllConnections();
    await service.workspace.close();
  };
  await once(server, 'listening').catch(async (error: unknown) => {
    await close();
    throw error;
  });
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/?token=${token}`, close };
}
