import { assertObeys } from '../agents/agents.ts';
import type { Context, ContextItem } from '../context/context.ts';
import { isEditable } from '../context/overrides.ts';
import { phrase, refuse } from '../phrase.ts';
import { MARKER, type Message, type Replacement, type ThinkingBlock } from '../session/entry.ts';
import { Masker } from '../session/masker.ts';
import { blocksOf } from '../session/message.ts';
import { withSoundThinking } from '../session/providers.ts';
import type { Session } from '../session/session.ts';
import { storedMessages } from '../session/stored-messages.ts';
import type { ChangeOf } from './change.ts';
import type { Contents } from './contents.ts';
import { undoneBy } from '../context/ownership.ts';
import { changeOf } from './history.ts';
import type { Outcome } from './outcome.ts';

/** The secrets that the user has masked anywhere in a session, and not unmasked by an undo. */
export function maskedSecretsOf(session: Session): ChangeOf<'mask'>['secrets'] {
  const { skeleton } = session;
  const masks = skeleton.batches.filter(({ change }) => change === 'mask');
  if (masks.length === 0) return [];
  const lapsed = new Set(skeleton.batches.flatMap((batch) => [undoneBy(skeleton, batch)?.id, batch.settles]));
  return masks.flatMap((batch) => {
    const change = lapsed.has(batch.id) ? undefined : changeOf(session, batch);
    return change?.kind === 'mask' ? change.secrets : [];
  });
}

/** `given` itself if it holds no secret. */
export function maskedContent(message: Message, given: Replacement, masker: Masker): Replacement {
  const masked = masker.value(given);
  if (!given || !masked || JSON.stringify(masked) === JSON.stringify(given)) return given;
  const thoughts = blocksOf({ role: 'assistant', content: given.content }).filter((block) => block.type === 'thinking');
  const hasChanged = (block: ThinkingBlock): boolean => !thoughts.some(({ thinking }) => thinking === block.thinking);
  const content = withSoundThinking(message, masked.content, hasChanged);
  return content.length > 0 ? { content } : null;
}

/** What a restore brings back must not bring a masked secret with it. */
export function keepMasked({ session }: Context, contents: Contents): void {
  const secrets = maskedSecretsOf(session);
  if (secrets.length === 0) return;
  const masker = new Masker(secrets);
  for (const [entry, content] of contents) {
    const [message] = storedMessages(session.read(entry));
    contents.set(entry, maskedContent(message, content, masker));
  }
}

/** The messages that an edit can mask. One inside a block that only an extension applies would end its match. */
export function maskableIn({ items }: Context): ContextItem[] {
  return items.filter(({ message, origin }) => origin !== 'projected' && isEditable(message));
}

export function mask(context: Context, { secrets }: ChangeOf<'mask'>): Outcome {
  assertObeys(context.session.agent, 'trims');
  const masker = new Masker(secrets);
  const contents: Contents = new Map();
  for (const { entry, message } of maskableIn(context)) {
    const given = 'content' in message ? { content: message.content } : null;
    const masked = maskedContent(message, given, masker);
    if (masked !== given) contents.set(entry, masked);
  }
  if (contents.size === 0) refuse('No message that Pi lets an edit change holds these secrets.');
  const note = phrase('The file still holds the secrets, and the provider has seen them. Replace them if you can.');
  return { parent: context.leaf, contents, records: [MARKER], label: 'secrets masked', notes: [note] };
}
