import type { ChangeOf } from '../../core/change/change.ts';
import { planOf } from '../../core/draft/choices.ts';
import type { Draft } from '../../core/draft/draft.ts';
import { isEqual } from '../../core/draft/merge.ts';
import { blankDraft } from '../../core/draft/sync.ts';
import { versionOf } from '../../core/session/entry.ts';
import { inPi } from '../state/in-pi.svelte.ts';
import { backend } from '../state/backend.ts';
import { say, t } from '../state/i18n.svelte.ts';
import type { OpenSession } from '../state/open-session.svelte.ts';
import { toasts, upgrade, type Toast } from '../state/toasts.svelte.ts';
import { DraftEditor } from '../draft/draft-editor.svelte.ts';
import type { Workbench } from '../draft/workbench.svelte.ts';
import { writeCommit } from './write-commit.svelte.ts';

/** Its Undo must not outlast the commit. */
let lastCommitted: Toast | undefined;

export async function sendToPi(bench: Workbench): Promise<void> {
  await bench.session.write({ kind: 'send', anchor: bench.editor.draft.anchor, ranges: bench.settledRanges() });
  toasts.show({ text: t('Sent. Resume the session in Pi and run /midcompact:review.') });
}

/** Drops the draft, and closes it in pi-midcompact too if Pi would resume with it open. */
export async function abort({ editor, session }: Workbench): Promise<void> {
  const { draft, terminal } = editor;
  if (terminal?.anchor === draft.anchor && session.leaf === session.tip) {
    await session.write({ kind: 'abort' });
  }
  await editor.discard(draft);
  toasts.show({
    text: t('The draft is discarded. The context is unchanged.'),
    action: { title: t('Undo'), run: () => editor.open(draft) },
    session: session.handle,
  });
}

export function moveAnchorToEnd({ editor, session }: Workbench): void {
  if (editor.isStarted) editor.edit((draft) => ({ ...draft, anchor: session.skeleton.ids.of(session.leaf) }));
  session.select(session.leaf);
}

export async function undoCommit(session: OpenSession, entryId: string): Promise<void> {
  const { notes = [] } = await session.write({ kind: 'undo', entryId });
  toasts.dismiss(lastCommitted);
  toasts.show({ text: [t('Undone.'), ...notes.map(say)].join(' ') });
}

const changesOf = (draft: Draft | undefined): unknown => draft && { ...planOf(draft), anchor: '' };

/** Commits what was reviewed of `draft` at `tip`. A version 1 session gets it in a copy, which takes the draft along. */
export async function commitDraft(
  { session, stranded }: Workbench,
  draft: Draft,
  change: ChangeOf<'commit'>,
  tip: string | null,
): Promise<void> {
  const target = versionOf(session.header) < 2 ? await upgrade(session) : session;
  if (!target) return;
  await target.draftsLoaded;
  const stored = (): unknown => changesOf(target.drafts.find(({ id }) => id === draft.id));
  const atFirst = stored();
  const result = await writeCommit(target, change, tip, () => !isEqual(stored(), atFirst));
  if (result === 'withdrawn') return;
  // What reached the draft after the review is not in the commit, and nor is a summary that lost its messages.
  if (isEqual(stored(), changesOf(draft))) {
    const editor = DraftEditor.of(target);
    if (stranded.length === 0) await editor.discard(draft);
    else await editor.open({ ...blankDraft(draft.id, draft.anchor), ranges: stranded });
  }
  const [latest] = await backend.history({ view: target.view, leaf: target.tip });
  const action = latest && { title: t('Undo'), run: () => undoCommit(target, latest.entryId) };
  let text = t('Committed. The shorter context is sent from the next resume on.');
  if (inPi(target.handle)) text = t('Committed. Pi sends the shorter context with its next request.');
  if (result === 'pi-behind') text = t('Committed. The running Pi could not reload: run /coppice reload in it first.');
  toasts.show((lastCommitted = { text, action, session: target.handle, remark: result === 'pi-behind' }));
}
