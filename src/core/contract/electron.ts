import type { Bridge } from './index.ts';
import type { Reply } from './reply.ts';

/** What the preload gives the page. */
export interface ElectronHost extends Required<Omit<Bridge, 'calls'>> {
  /** Asks for a port to the service, which comes with a message of `CHANNELS.port` to the page's window. */
  connect: () => Promise<Reply<void>>;
}

export const CHANNELS = {
  connect: 'coppice:connect',
  port: 'coppice:port',
  event: 'coppice:event',
  dropped: 'coppice:dropped',
} as const;
