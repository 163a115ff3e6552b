import { damageFindings } from '../../core/doctor/diagnose.ts';
import type { Finding } from '../../core/doctor/finding.ts';
import { hasUnfinishedLine } from '../sessions/scan.ts';
import type { SessionFile } from '../sessions/session-file.ts';

export function examine(file: SessionFile): Finding[] {
  const { cursor } = file;
  return file.use((session) => damageFindings(session, hasUnfinishedLine(cursor) ? cursor.line : undefined));
}
