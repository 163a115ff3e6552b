import { phrase } from '../phrase.ts';
import type { AgentProfile, Line, Support, SupportQuestion } from './profile.ts';

const OWN_TYPES = new Set<unknown>(['context_compaction', 'session_summary', 'context_window_change']);

function wrote({ type, customType, details, excludeFromContext }: Line): boolean {
  if (type === 'compaction') return (details as Line | null | undefined)?.strategy === 'verbatim-lines';
  if (type === 'custom') return typeof customType === 'string' && /^workflow\.(run|stage)\./.test(customType);
  if (type === 'custom_message') return excludeFromContext === true;
  return OWN_TYPES.has(type);
}

function supportFor({ version, isIn, boundaries }: SupportQuestion): Support {
  if (version && !isIn('0.8.28 - 0.9.8')) {
    const sentence = phrase(
      'Atomic {version} ignores deletions; only 0.8.28 to 0.9.8 obey them. Continue in a new session, or use its own /compact.',
      { version },
    );
    return { verdict: 'no', sentence };
  }
  if (boundaries.includes('lines')) {
    const sentence = phrase(
      'This session was compacted by Atomic 0.9.9 or later, which ignores deletions. Continue in a new session, or use its own /compact.',
    );
    return { verdict: 'no', sentence };
  }
  if (version) return { verdict: 'yes', sentence: phrase('Your Atomic {version} will obey this.', { version }) };
  const sentence = phrase('Atomic was not found here; versions 0.8.28 to 0.9.8 obey this, and others ignore it.');
  return { verdict: 'unknown', sentence };
}

export const atomic: AgentProfile = {
  name: 'Atomic',
  badge: 'Atomic',
  places: {
    folder: '.atomic',
    agentDirVariable: 'ATOMIC_CODING_AGENT_DIR',
    sessionDirVariable: 'ATOMIC_CODING_AGENT_SESSION_DIR',
  },
  wrote,
  reading: {
    hasKnownWrappers: false,
    name: 'entries',
    boundaries: ['lines'],
    removals: 'records',
    drops: 'excluded-messages',
  },
  ignores: {
    ranges: phrase('Atomic does not obey summarised ranges. Use deletions instead.'),
    trims: phrase('Atomic does not obey trims. Use deletions instead.'),
    restores: phrase(
      'Atomic cannot take a deletion back. Resume from before it instead, or use the backup beside the file.',
    ),
    drafts: phrase('pi-midcompact does not run in Atomic.'),
  },
  supportFor,
  command: { program: 'atomic', packageName: /atomic$/, resumeOption: '--session' },
};
