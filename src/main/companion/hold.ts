import type { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { refuse } from '../../core/phrase.ts';
import { recordsOf, sendRecord, type FromPi, type ToPi } from './channel.ts';
import { announcedPis, reach } from './running.ts';

const ANSWER_MS = 10_000;
/** A reload can wait on a question in Pi's terminal. Pi keeps its prompts back until then, so the app need not wait. */
const RELOAD_MS = 3000;

/** Lets a writer see, and end, its wait for a busy Pi. The write fails with the signal's reason. */
export interface WaitOptions {
  signal?: AbortSignal;
  onBusy?(): void;
}

interface Held {
  socket: Socket;
  records: AsyncGenerator<FromPi, undefined>;
}

/** Gives false if Pi left the session first. */
async function waitForHold({ socket, records }: Held, pid: number, { signal, onBusy }: WaitOptions): Promise<boolean> {
  signal?.throwIfAborted();
  const giveUp = (): void => void socket.destroy();
  let isSilent = false;
  const timer = setTimeout(() => {
    isSilent = true;
    giveUp();
  }, ANSWER_MS);
  signal?.addEventListener('abort', giveUp);
  sendRecord<ToPi>(socket, { type: 'hold' });
  let answer = (await records.next()).value;
  clearTimeout(timer);
  if (answer?.type === 'busy') {
    onBusy?.();
    answer = (await records.next()).value;
  }
  signal?.removeEventListener('abort', giveUp);
  signal?.throwIfAborted();
  if (isSilent) {
    refuse('Pi (process {pid}) has this session open but does not answer, so nothing was written. Resume or quit it.', {
      pid,
    });
  }
  return answer?.type === 'held';
}

async function failsToReload({ records }: Held): Promise<boolean> {
  const answer = await Promise.race([records.next(), sleep(RELOAD_MS, undefined, { ref: false })]);
  return answer?.value?.type === 'behind';
}

/**
 * Runs `append` while every Pi that has the session open is idle and holds its input, then has them read the file
 * again. `append` is told whether there is any such Pi.
 */
export async function whilePiHolds<Result extends { editorText?: string }>(
  path: string,
  options: WaitOptions,
  append: (isHeld: boolean) => Result,
): Promise<Result> {
  const pis = announcedPis().filter(({ file }) => file === path);
  const sockets: Socket[] = [];
  const holding: Held[] = [];
  try {
    // A Pi that is held cannot be used, so those that make us wait come first.
    for (const pi of pis.sort((a, b) => Number(b.busy) - Number(a.busy))) {
      const socket = await reach(pi);
      if (!socket) continue;
      sockets.push(socket);
      const held = { socket, records: recordsOf<FromPi>(socket) };
      if (await waitForHold(held, pi.pid, options)) holding.push(held);
    }
    const result = append(holding.length > 0);
    for (const { socket } of holding) sendRecord<ToPi>(socket, { type: 'release', editorText: result.editorText });
    const isBehind = await Promise.all(holding.map(failsToReload));
    if (isBehind.includes(true)) {
      refuse(
        'The change was written, but the running Pi could not reload. Run /coppice reload in it before you go on.',
        {},
        'pi-behind',
      );
    }
    return result;
  } finally {
    for (const socket of sockets) socket.destroy();
  }
}
