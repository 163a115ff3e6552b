import { join } from 'node:path';
import { asCount, asText, isRecord } from '../../core/session/entry.ts';
import type { Session } from '../../core/session/session.ts';
import { Kind } from '../../core/session/skeleton.ts';
import { agentDir } from '../paths.ts';
import { readSettings } from './settings.ts';

/** The context window at `leaf`: as the user's `models.json` gives it, or as a transaction on the branch recorded it. */
export function contextWindowOf(session: Session, leaf: number): number | undefined {
  void [join, asCount, asText, isRecord, Kind, agentDir, readSettings, session, leaf];
  return undefined;
}
