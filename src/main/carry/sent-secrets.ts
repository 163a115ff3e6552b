import { appliesEdits } from '../../core/agents/agents.ts';
import { maskableIn } from '../../core/change/mask.ts';
import { contextAt } from '../../core/context/context.ts';
import type { SentSecret } from '../../core/contract/carry.ts';
import { LIMITS } from '../../core/limits.ts';
import { Masker, textsIn, type Secret } from '../../core/session/masker.ts';
import { fullTextOf, isUnsent } from '../../core/session/message.ts';
import { requireEntry } from '../../core/session/session.ts';
import type { SessionFile } from '../sessions/session-file.ts';
import { runInWorker } from '../system/workers.ts';

/** The secrets in what the model gets at an entry. The rules run in a worker, so no other call waits for them. */
export async function sentSecrets(file: SessionFile, leafId: string, signal: AbortSignal): Promise<SentSecret[]> {
  const [inReach, beyond] = file.use((session) => {
    const context = contextAt(session, requireEntry(session, leafId));
    const maskable = new Set(appliesEdits(session.agent) ? maskableIn(context) : []);
    const sent = [...new Set([...context.unprojected, ...context.items])].filter(({ message }) => !isUnsent(message));
    return [true, false].map((isMaskable) =>
      sent
        .filter((item) => maskable.has(item) === isMaskable)
        .map(({ message }) =>
          'content' in message ? [message.content, 'sections' in message && message.sections] : fullTextOf(message),
        ),
    );
  });
  const found = await runInWorker<Secret[]>('secrets-worker', [...textsIn([inReach, beyond])].join('\n'), signal);
  const [near, far] = [inReach, beyond].map((contents) => {
    const masker = new Masker(found);
    masker.value(contents);
    return new Set(masker.met);
  });
  return [...new Set([...near, ...far])]
    .slice(0, LIMITS.secrets)
    .map((secret) => ({ ...secret, isInReach: near.has(secret) }));
}
