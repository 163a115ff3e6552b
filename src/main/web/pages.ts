import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { secureHeaders } from 'hono/secure-headers';
import { packageFile } from '../system/paths.ts';
import { CONTENT_SECURITY_POLICY } from './policy.ts';

/** The built renderer under a strict policy. */
export function pages(): Hono {
  return new Hono()
    .use(secureHeaders({ strictTransportSecurity: false }), async (context, next) => {
      await next();
      context.header('Content-Security-Policy', CONTENT_SECURITY_POLICY);
    })
    .get('*', serveStatic({ root: packageFile('out/renderer') }));
}
