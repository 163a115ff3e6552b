import { join } from 'node:path';
import { PROFILES } from '../../core/agents/agents.ts';
import { PI_RESERVE_TOKENS } from '../../core/change/size-reply.ts';
import type { Context } from '../../core/context/context.ts';
import { asText, isRecord } from '../../core/session/entry.ts';
import { agentDir } from './places.ts';
import { readSettings } from './settings.ts';

const recordOf = (value: unknown): Record<string, unknown> => (isRecord(value) ? value : {});

/** The size above which the agent compacts by itself, or nothing if its settings turn that off. */
export function thresholdOf({ session, unprojected }: Context, window: number): number | undefined {
  const { agent, header } = session;
  const cwd = asText(header.cwd);
  const folders = [...(cwd ? [join(cwd, PROFILES[agent].places.folder)] : []), agentDir(agent)];
  const general = folders.map((folder) => recordOf(readSettings(join(folder, 'settings.json')).compaction));
  if (general.find(({ enabled }) => enabled !== undefined)?.enabled === false) return undefined;

  const reply = unprojected.map((item) => item.message).findLast((message) => message.role === 'assistant');
  const own = general.map(({ modelOverrides }) =>
    recordOf(recordOf(modelOverrides)[`${reply?.provider}/${reply?.model}`]),
  );
  const reserve = [...own, ...general].map(({ reserveTokens }) => reserveTokens).find((set) => typeof set === 'number');
  return Math.max(window - (reserve ?? PI_RESERVE_TOKENS), 0);
}
