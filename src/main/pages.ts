import { Hono, type Context } from 'hono';
import { secureHeaders } from 'hono/secure-headers';
import { getMimeType } from 'hono/utils/mime';
import { readFile } from 'node:fs/promises';
import { packageFile } from './paths.ts';

const NONE = ["'none'"];
const SELF = ["'self'"];

/** Whole, because the streams of hono's `serveStatic` crash Electron 33's protocol handler. */
async function send(c: Context, file: string): Promise<Response> {
  const bytes = await readFile(packageFile(`out/renderer/${file}`)).catch(() => undefined);
  return bytes ? c.body(bytes, 200, { 'content-type': getMimeType(file) ?? '' }) : c.notFound();
}

/** The built renderer under a strict policy, the same for both hosts. */
export function pages(): Hono {
  const contentSecurityPolicy = {
    defaultSrc: NONE,
    scriptSrc: SELF,
    styleSrc: SELF,
    styleSrcAttr: ["'unsafe-inline'"],
    imgSrc: [...SELF, 'data:', 'blob:'],
    fontSrc: SELF,
    connectSrc: SELF,
    baseUri: NONE,
    formAction: NONE,
    frameAncestors: NONE,
  };
  return new Hono()
    .use(secureHeaders({ contentSecurityPolicy, strictTransportSecurity: false }))
    .get('/', (c) => send(c, 'index.html'))
    .get('/assets/:name{[\\w-][\\w.-]*}', (c) => send(c, `assets/${c.req.param('name')}`));
}
