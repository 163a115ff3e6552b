import { phrase } from '../phrase.ts';
import type { AgentProfile, Line } from './profile.ts';

const OWN_TYPES = new Set<unknown>(['title_change', 'reset_boundary', 'model_usage']);

const IGNORES_CHANGES = phrase(
  'oh-my-pi would ignore the change and send the whole history. Continue in a new session, or use its own /compact.',
);

/** Its first line holds the name, padded so that it can be rewritten in place. */
function headerFieldsIn({ type, v, title, source, pad }: Line): Line | undefined {
  const isTitleLine = type === 'title' && v === 1 && typeof title === 'string' && typeof pad === 'string';
  return isTitleLine ? { title, titleSource: source === 'user' ? source : 'auto' } : undefined;
}

export const omp: AgentProfile = {
  name: 'oh-my-pi',
  badge: 'omp',
  // It also reads Pi's variables. What it then writes is found with Pi's sessions.
  places: { folder: '.omp', xdgFolder: 'omp', setups: 'profiles' },
  wrote: (line) => (line.type === 'session' ? 'titleSource' in line : OWN_TYPES.has(line.type)),
  headerFieldsIn,
  reading: {
    hasKnownWrappers: false,
    name: 'header',
    boundaries: ['summary', 'lines', 'reset'],
    removals: 'none',
    drops: 'failed-turns',
    imageFolder: 'blobs',
  },
  ignores: {
    ranges: IGNORES_CHANGES,
    trims: IGNORES_CHANGES,
    deletions: IGNORES_CHANGES,
    restores: IGNORES_CHANGES,
    drafts: phrase('pi-midcompact does not run in oh-my-pi.'),
    names: phrase('oh-my-pi keeps the name in the first line, and Coppice only appends. Use its own /rename instead.'),
  },
  supportFor: () => ({ verdict: 'no', sentence: IGNORES_CHANGES }),
  command: { program: 'omp', packageName: /pi-coding-agent$/, resumeOption: '--resume' },
};
