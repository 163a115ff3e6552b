import type { Api, Bridge } from './index.ts';
import type { Reply } from './reply.ts';

export const KEPT_CALLS = ['startup', 'libraryMarks', 'rememberedRows'] as const;
/** Answers from the last run, which a starting page uses in place of asking. */
export type KeptAnswers = { [Name in (typeof KEPT_CALLS)[number]]: Awaited<ReturnType<Api[Name]>> };

/** What the preload gives the page. */
export interface ElectronHost extends Required<Omit<Bridge, 'calls'>> {
  /** Asks for a port to the service, which comes with a message of `CHANNELS.port` to the page's window. */
  connect: () => Promise<Reply<KeptAnswers | undefined>>;
}

export const CHANNELS = {
  connect: 'coppice:connect',
  port: 'coppice:port',
  event: 'coppice:event',
  dropped: 'coppice:dropped',
} as const;
