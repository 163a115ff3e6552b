import { existsSync } from 'node:fs';
import * as v from 'valibot';
import type { Handlers } from '../../core/contract/define.ts';
import { Bookmark, type transcriptCalls } from '../../core/contract/transcript.ts';
import type { Workspace } from '../workspace/workspace.ts';

const Kept = v.object({ path: v.string(), roots: v.string(), place: Bookmark });
/** The place changes with every scroll, and a write to the store waits for the disk. */
const SAVE_AFTER_MS = 500;

export function bookmarkHandlers(
  workspace: Workspace,
): Handlers<Pick<typeof transcriptCalls, 'keepBookmark' | 'lastBookmark'>> {
  const { store, handles } = workspace;
  const roots = JSON.stringify(workspace.roots ?? []);
  let unsaved: v.InferOutput<typeof Kept> | null | undefined;
  let timer: NodeJS.Timeout | undefined;

  function save(): void {
    clearTimeout(timer);
    try {
      if (unsaved !== undefined) store.set('place', unsaved);
      unsaved = undefined;
    } catch {
      // A full disk must not stop the reading. The next change of place tries again.
    }
  }
  workspace.onClose(save);

  return {
    keepBookmark: ({ bookmark }) => {
      unsaved = bookmark ? { path: handles.pathOf(bookmark.session), roots, place: bookmark } : null;
      clearTimeout(timer);
      timer = setTimeout(save, SAVE_AFTER_MS);
    },
    lastBookmark: () => {
      save();
      const kept = store.get('place');
      if (!v.is(Kept, kept) || kept.roots !== roots || !existsSync(kept.path)) return undefined;
      return { ...kept.place, session: handles.grantFile(kept.path) };
    },
  };
}
