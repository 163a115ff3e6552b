import { Refusal } from '../phrase.ts';
import { atomic } from './atomic.ts';
import { omp } from './omp.ts';
import { couldBePis, pi } from './pi.ts';
import type { Ability, AgentProfile, Line } from './profile.ts';

export const PROFILES = { pi, atomic, omp } satisfies Record<string, AgentProfile>;

/** The program that owns a session. Each builds another context from the same lines. */
export type Agent = keyof typeof PROFILES;
export const AGENTS = Object.keys(PROFILES) as Agent[];

/** The others are forks of it, so a session that shows no agent is read as its own. */
export const DEFAULT_AGENT: Agent = 'pi';

/** Whom the lines of a file give away. `unknown` is a program that has no profile. */
export type Author = Agent | 'unknown';

/** The first agent that is told stays, and outweighs any line that tells none. */
export function strongerAuthor(earlier: Author | undefined, later: Author | undefined): Author | undefined {
  return earlier && earlier !== 'unknown' ? earlier : (later ?? earlier);
}

export function authorOf(line: Line): Author | undefined {
  if (line.type === 'message') return undefined;
  return AGENTS.find((agent) => PROFILES[agent].wrote(line)) ?? (couldBePis(line) ? undefined : 'unknown');
}

export function headerFieldsIn(line: Line): Line | undefined {
  return AGENTS.map((agent) => PROFILES[agent].headerFieldsIn?.(line)).find(Boolean);
}

export function agentFor(author: Author | undefined): Agent {
  return !author || author === 'unknown' ? DEFAULT_AGENT : author;
}

export function obeys(agent: Agent, ability: Ability): boolean {
  return !PROFILES[agent].ignores[ability];
}

export function assertObeys(agent: Agent, ability: Ability): void {
  const reason = PROFILES[agent].ignores[ability];
  if (reason) throw new Refusal(reason);
}

/** Whether the agent builds its context with `context_edit` entries and pi-midcompact's blocks. */
export function appliesEdits(agent: Agent): boolean {
  return PROFILES[agent].reading.removals === 'edits';
}

/** Whether it builds its context with `context_compaction` entries. */
export function appliesDeletionRecords(agent: Agent): boolean {
  return PROFILES[agent].reading.removals === 'records';
}
