import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { secureHeaders } from 'hono/secure-headers';
import { packageFile } from '../system/paths.ts';

const NONE = ["'none'"];
const SELF = ["'self'"];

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
  // Electron 33 crashes on an Origin-Agent-Cluster header from a custom scheme.
  return new Hono()
    .use(secureHeaders({ contentSecurityPolicy, strictTransportSecurity: false, originAgentCluster: false }))
    .get('*', serveStatic({ root: packageFile('out/renderer') }));
}
