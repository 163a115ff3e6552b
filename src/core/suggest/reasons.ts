import { phrase, type Phrase } from '../phrase.ts';
import type { Guard } from './guards.ts';
import { fileKeyOf, type Passage, type Source } from './material.ts';
import type { Novelty } from './novelty.ts';
import { RECENT_REPLIES } from './order.ts';

export const REASONS = {
  repeated: phrase('Mostly lines that stand elsewhere too.'),
  outdated: phrase('Mostly lines that a later call replaced.'),
  alike: phrase('Mostly lines that differ only in their numbers.'),
  thinking: phrase('Earlier thinking. What it came to is in the replies and calls.'),
  image: phrase('An image from earlier work.'),
  latest: phrase('Part of the latest work. The size could not be reached without it.'),
  prose: phrase('The model’s own words. The size could not be reached without shortening the oldest.'),
  summary: phrase('Finished calls. What the model said between them stays word for word.'),
} satisfies Record<string, Phrase>;

/** Why some text of a passage goes. `chars` says what that text mostly is. */
export function reasonFor({ kind, source, call }: Passage, chars: Novelty): Phrase {
  if (kind === 'prose' || kind === 'thinking') return REASONS[kind];
  const cause = (['repeated', 'outdated', 'alike'] as const).find((share) => chars[share] > chars.fresh);
  if (cause) return REASONS[cause];
  if (source.age < RECENT_REPLIES) return REASONS.latest;
  const [path] = call?.files ?? [];
  return path
    ? phrase('Text of {path} from {count} replies ago. The file can be read again.', {
        path: fileKeyOf(path),
        count: source.age,
      })
    : phrase('Detail from {count} replies ago.', { count: source.age });
}

const GUARDED: Record<Guard, Phrase> = {
  answer: phrase('your answers'),
  rules: phrase('files of rules'),
  report: phrase('subagents’ reports'),
  failure: phrase('failures that are not resolved'),
  'keep-rule': phrase('what your keep rules name'),
  'unknown-tool': phrase('short output of tools that Coppice does not know'),
};

export const STAYING = {
  system: phrase('the system prompt and tools'),
  chosen: phrase('what you kept by hand'),
  user: phrase('your messages'),
  shell: phrase('your shell commands'),
  summaries: phrase('summaries'),
  extension: phrase('extensions’ messages'),
  replies: phrase('the latest replies, and the opening of each earlier one'),
  calls: phrase('calls that cannot be deleted'),
} satisfies Record<string, Phrase>;

const STAYING_BY_ROLE = new Map([
  ['user', STAYING.user],
  ['bashExecution', STAYING.shell],
  ['system', STAYING.system],
  ['custom', STAYING.extension],
  ['toolResult', STAYING.calls],
  ['assistant', STAYING.replies],
]);

/** What a source counts as when it stands in the way of a size. */
export function stayingAs(source: Source, guard: Guard | undefined): Phrase {
  if (guard) return GUARDED[guard];
  if (source.item.block) return STAYING.summaries;
  if (source.calls.length > 0) return STAYING.calls;
  return STAYING_BY_ROLE.get(source.item.message.role) ?? STAYING.summaries;
}
