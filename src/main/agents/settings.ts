import { readFileSync } from 'node:fs';
import { isRecord } from '../../core/session/entry.ts';

/** A settings file of an agent. One that is missing or unreadable sets nothing. */
export function readSettings(path: string): Record<string, unknown> {
  try {
    const settings: unknown = JSON.parse(new TextDecoder().decode(readFileSync(path)));
    return isRecord(settings) ? settings : {};
  } catch {
    return {};
  }
}
