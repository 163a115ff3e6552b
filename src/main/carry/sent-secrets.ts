import { appliesEdits } from '../../core/agents/agents.ts';
import { maskableIn } from '../../core/change/mask.ts';
import { contextAt } from '../../core/context/context.ts';
import type { SentSecret } from '../../core/contract/carry.ts';
import { LIMITS } from '../../core/limits.ts';
import type { Message } from '../../core/session/entry.ts';
import { Masker, textsIn, type Secret } from '../../core/session/masker.ts';
import { fullTextOf, isUnsent } from '../../core/session/message.ts';
import { requireEntry } from '../../core/session/session.ts';
import { storedMessages } from '../../core/session/stored-messages.ts';
import type { SessionFile } from '../sessions/session-file.ts';
import { runInWorker } from '../system/workers.ts';

const sentOf = (message: Message): unknown =>
  'content' in message ? [message.content, 'sections' in message && message.sections] : fullTextOf(message);

/** The secrets in what the model gets at an entry. The rules run in a worker, so no other call waits for them. */
export async function sentSecrets(file: SessionFile, leafId: string, signal: AbortSignal): Promise<SentSecret[]> {
  const [inReach, beyond, originals] = file.use((session) => {
    const context = contextAt(session, requireEntry(session, leafId));
    const maskable = new Set(appliesEdits(session.agent) ? maskableIn(context) : []);
    const sent = [...new Set([...context.unprojected, ...context.items])].filter(({ message }) => !isUnsent(message));
    const given = new Set(sent.flatMap(({ entry, origin }) => (origin === 'edited' ? [] : entry)));
    return [
      sent.filter((item) => maskable.has(item)).map(({ message }) => message),
      sent.filter((item) => !maskable.has(item)).map(({ message }) => message),
      // A summary may quote a password that only its original shows to be one.
      context.window.entries.flatMap((entry) => (given.has(entry) ? [] : storedMessages(session.read(entry)))),
    ].map((messages) => messages.map(sentOf));
  });
  const text = [...textsIn([inReach, beyond, originals])].join('\n');
  const found = await runInWorker<Secret[]>('secrets-worker', text, signal);
  const [near, far] = [inReach, beyond].map((contents) => {
    const masker = new Masker(found);
    masker.value(contents);
    return new Set(masker.met);
  });
  return [...new Set([...near, ...far])]
    .slice(0, LIMITS.secrets)
    .map((secret) => ({ ...secret, isInReach: near.has(secret) }));
}
