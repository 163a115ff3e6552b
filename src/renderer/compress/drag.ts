import type { VListHandle } from 'virtua/svelte';

/** The list scrolls while the pointer is this near its top or bottom. */
const EDGE_PX = 24;

/** Reports the row under the pointer once a frame, from its first move until it is released. */
export function dragOverRows(
  start: PointerEvent,
  frame: HTMLElement,
  list: VListHandle,
  over: (row: number) => void,
): Promise<void> {
  const { promise, resolve } = Promise.withResolvers<void>();
  const listening = new AbortController();
  const { top, bottom } = frame.getBoundingClientRect();
  let y: number | undefined;

  const report = (): void => {
    if (y !== undefined) over(list.findItemIndex(list.getScrollOffset() + Math.min(Math.max(y, top), bottom) - top));
  };
  const tick = (): void => {
    if (listening.signal.aborted) return;
    const overshoot = y === undefined ? 0 : Math.min(y - top - EDGE_PX, 0) + Math.max(y - bottom + EDGE_PX, 0);
    if (overshoot !== 0) list.scrollBy(overshoot / 2);
    report();
    requestAnimationFrame(tick);
  };
  const finish = (): void => {
    listening.abort();
    report();
    resolve();
  };

  const move = ({ clientY }: PointerEvent): void => {
    if (y !== undefined || Math.abs(clientY - start.clientY) > 3) y = clientY;
  };
  addEventListener('pointermove', move, listening);
  addEventListener('pointerup', finish, listening);
  addEventListener('pointercancel', finish, listening);
  tick();
  return promise;
}
