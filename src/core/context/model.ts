import type { Context } from './context.ts';
import { asText } from '../session/entry.ts';
import { Kind } from '../session/skeleton.ts';

/** The model that Pi resumes with: that of the latest reply, unless another was chosen since. */
export function modelAt({ session, path }: Pick<Context, 'session' | 'path'>): {
  provider: string;
  model: string;
  api: string;
} {
  const { kind } = session.skeleton;
  const latest = path.findLast((entry) => kind[entry] === Kind.assistant || kind[entry] === Kind.model);
  const entry = latest === undefined ? undefined : session.read(latest);
  if (entry?.type === 'model_change')
    return { provider: asText(entry.provider), model: asText(entry.modelId), api: '' };
  const reply = entry?.type === 'message' && entry.message.role === 'assistant' ? entry.message : undefined;
  return { provider: asText(reply?.provider), model: asText(reply?.model), api: asText(reply?.api) };
}
