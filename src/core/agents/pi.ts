import { phrase } from '../phrase.ts';
import type { AgentProfile, Line, Support, SupportQuestion } from './profile.ts';

const LINE_TYPES = new Set<unknown>([
  'session',
  'message',
  'custom_message',
  'custom',
  'compaction',
  'branch_summary',
  'context_edit',
  'label',
  'session_info',
  'model_change',
  'thinking_level_change',
  'usage',
]);

/** Pi has no mark of its own, so another program shows only by a line that Pi would not write. */
export function couldBePis(line: Line): boolean {
  return line.type === 'model_change' ? 'modelId' in line : LINE_TYPES.has(line.type);
}

function helpingExtension(question: SupportQuestion): string | undefined {
  if (/coppice/i.test(question.extensions)) return 'Coppice';
  return /midcompact/i.test(question.extensions) && !question.needsEdits() ? 'pi-midcompact' : undefined;
}

function supportFor(question: SupportQuestion): Support {
  const { version } = question;
  if (!version) {
    const sentence = phrase('Pi was not found here; version 0.87 or later obeys this with no extension.');
    return { verdict: 'unknown', sentence };
  }
  if (question.isIn('>=0.87')) {
    return { verdict: 'yes', sentence: phrase('Your Pi {version} will obey this, with no extension.', { version }) };
  }
  const extension = helpingExtension(question);
  if (extension) {
    const sentence = phrase('Your Pi {version} will obey this through the {extension} extension.', {
      version,
      extension,
    });
    return { verdict: 'yes', sentence };
  }
  const sentence = phrase(
    'Your Pi {version} would ignore this. Upgrade to Pi 0.87 or later, or install the Coppice extension.',
    { version },
  );
  return { verdict: 'no', sentence };
}

export const pi: AgentProfile = {
  name: 'Pi',
  badge: 'Pi',
  places: { folder: '.pi', agentDirVariable: 'PI_CODING_AGENT_DIR', sessionDirVariable: 'PI_CODING_AGENT_SESSION_DIR' },
  wrote: () => false,
  reading: { hasKnownWrappers: true, name: 'entries', boundaries: ['summary', 'lines'], removals: 'edits' },
  ignores: {},
  supportFor,
  command: { program: 'pi', pathSetting: 'piPath', packageName: /pi-coding-agent$/, resumeOption: '--session' },
};
