import { delimiter } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/** A shell whose startup files wait for input must not keep the window from opening. */
const TIMEOUT_MS = 3000;

/** An app started from the dock or a menu lacks what the user's shell sets: the way to Pi, and where Pi keeps sessions. */
export async function adoptLoginEnvironment(): Promise<void> {
  const { SHELL, TERM, PATH } = process.env;
  if (!SHELL || TERM || process.platform === 'win32') return;
  const { shellEnv } = await import('shell-env');
  const environment = await Promise.race([shellEnv(SHELL).catch(() => undefined), sleep(TIMEOUT_MS)]);
  for (const [name, value] of Object.entries(environment ?? {})) process.env[name] ??= value;
  process.env.PATH = [environment?.PATH, PATH].filter(Boolean).join(delimiter);
}
