import { setImmediate } from 'node:timers/promises';
import { bearsMessage, contextWindow } from '../../core/context/window.ts';
import type { View } from '../../core/contract/define.ts';
import { pathTo } from '../../core/session/tree.ts';
import { bytesIn } from '../../core/story/tale.ts';
import { BODY_CACHE_BYTES } from './session-file.ts';
import type { Sessions } from './sessions.ts';

/** No other call waits longer than this for its turn. */
const SLICE_MS = 4;
/** A larger context would push its own start, and what is on screen, out of memory. */
const MOST_BYTES = BODY_CACHE_BYTES * 0.75;

export async function readAhead(sessions: Sessions, view: View, leaf: number, gone: AbortSignal): Promise<void> {
  const entries = await sessions.read(view, ({ skeleton, agent }) => {
    const inWindow = contextWindow(skeleton, pathTo(skeleton, leaf), agent).entries;
    const messages = Int32Array.from(inWindow.filter((entry) => bearsMessage(skeleton.kind[entry])));
    return bytesIn(skeleton, messages) > MOST_BYTES ? [] : messages;
  });
  for (let at = 0; at < entries.length && !gone.aborted; await setImmediate()) {
    const file = sessions.peek(view.session);
    if (file?.epoch !== view.epoch) return;
    file.use((session) => {
      const until = performance.now() + SLICE_MS;
      do session.read(entries[at++]);
      while (at < entries.length && performance.now() < until);
    });
  }
}
