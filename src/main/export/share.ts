import { homedir } from 'node:os';
import { maskedSecretsOf } from '../../core/change/mask.ts';
import type { Sharing } from '../../core/contract/export.ts';
import { asPattern, MASK, Masker, textsIn, type Masking, type Secret } from '../../core/session/masker.ts';
import { earlierMaskingsIn } from '../../core/export/earlier-maskings.ts';
import { conversationOf, honouringEdits, maskedSession, withMaskedNames } from '../../core/export/shared-session.ts';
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

/** The user's words in each spelling that a text has of them, whatever the case. */
function wordsIn(text: string, words: string[]): Secret[] {
  const named = words.map((word) => word.trim()).filter(Boolean);
  const spellings = named.flatMap((word) => [...new Set(text.match(new RegExp(asPattern(word), 'gi')))]);
  return spellings.map((spelling) => ({ kind: 'word', text: spelling, masked: MASK }));
}

/** The secrets on a branch, and in what an export takes from beside it, and those masked on any branch. */
async function secretsOn(file: SessionFile, leafId: string, { words = [], shortensHome }: Sharing): Promise<Secret[]> {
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
  const search = async (text: string): Promise<Secret[]> => [...(await secretsIn(text)), ...wordsIn(text, words)];
  let secrets = file.use((session) => [...maskedSecretsOf(session), ...earlierMaskingsIn(session)]);
  secrets = secrets.concat(await search(names.join('\n')));
  while (unread.length > 0) secrets = secrets.concat(await search(file.use(nextBatch)));
  return shortensHome ? [...secrets, { kind: 'home', text: homedir(), masked: '~' }] : secrets;
}

/** Gives `work` a branch as it may be passed on. */
export async function share<Result>(
  file: SessionFile,
  { leafId, sharing }: { leafId: string; sharing: Sharing },
  work: (shared: Shared) => Result,
): Promise<Result> {
  const masker = sharing.raw ? undefined : new Masker(await secretsOn(file, leafId, sharing));
  return file.use((stored) => {
    const path = branchTo(stored, leafId);
    const whole = { session: masker ? honouringEdits(stored, path) : stored, branch: path };
    const { session, branch } = sharing.conversationOnly ? conversationOf(whole.session, path) : whole;
    if (!masker) return work({ session, branch, maskings: [] });
    const masked = maskedSession(stored, session, branch, masker);
    const { maskings } = masker;
    return work({ session: withMaskedNames(masked, masker), branch, maskings });
  });
}
