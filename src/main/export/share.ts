import { homedir } from 'node:os';
import { maskedSecretsOf } from '../../core/change/mask.ts';
import type { Sharing } from '../../core/contract/export.ts';
import { MASK, Masker, textsIn, type Masking, type Secret } from '../../core/session/masker.ts';
import { conversationOf, maskedSession, withMaskedNames } from '../../core/export/shared-session.ts';
import { requireEntry, type Session } from '../../core/session/session.ts';
import { notesOf } from '../../core/session/skeleton.ts';
import { pathTo } from '../../core/session/tree.ts';
import type { SessionFile } from '../sessions/session-file.ts';
import { secretsIn } from './secrets.ts';

export interface Shared {
  session: Session;
  branch: Int32Array;
  maskings: Masking[];
}

/** So much text is searched at a time. */
const BATCH_CHARS = 4 << 20;

const branchTo = (session: Session, leafId: string): Int32Array =>
  pathTo(session.skeleton, requireEntry(session, leafId));

/** The secrets on a branch, and in what an export takes from beside it, and those masked on any branch. */
async function secretsOn(file: SessionFile, leafId: string): Promise<Secret[]> {
  const names = file.use(({ header, skeleton }) => [...textsIn([header, skeleton.notes])]);
  const unread = file.use((session) => [
    ...new Set([...branchTo(session, leafId), ...notesOf(session.skeleton, 'edit').map(([edit]) => edit)]),
  ]);
  const nextBatch = (session: Session): string => {
    let batch = '';
    while (unread.length > 0 && batch.length < BATCH_CHARS) {
      for (const text of textsIn(session.read(unread.pop() as number))) batch += `${text}\n`;
    }
    return batch;
  };
  let secrets = await secretsIn(names.join('\n'));
  while (unread.length > 0) secrets = secrets.concat(await secretsIn(file.use(nextBatch)));
  return secrets.concat(file.use(maskedSecretsOf));
}

function chosenIn({ words = [], shortensHome }: Sharing): Secret[] {
  const named = words.map((word) => word.trim()).filter(Boolean);
  const home = shortensHome ? [{ kind: 'home', text: homedir(), masked: '~' }] : [];
  return [...named.map((text) => ({ kind: 'word', text, masked: MASK })), ...home];
}

/** Gives `work` a branch as it may be passed on. */
export async function share<Result>(
  file: SessionFile,
  { leafId, sharing }: { leafId: string; sharing: Sharing },
  work: (shared: Shared) => Result,
): Promise<Result> {
  const masker = sharing.raw ? undefined : new Masker([...(await secretsOn(file, leafId)), ...chosenIn(sharing)]);
  return file.use((stored) => {
    const whole = { session: stored, branch: branchTo(stored, leafId) };
    const { session, branch } = sharing.conversationOnly ? conversationOf(stored, whole.branch) : whole;
    if (!masker) return work({ session, branch, maskings: [] });
    const masked = maskedSession(session, branch, masker);
    const { maskings } = masker;
    return work({ session: withMaskedNames(masked, masker), branch, maskings });
  });
}
