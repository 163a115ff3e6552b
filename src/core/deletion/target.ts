import type { DeletionTarget } from '../session/entry.ts';

export function keyOfTarget(target: DeletionTarget): string {
  return target.kind === 'entry' ? target.entryId : `${target.entryId}#${target.blockIndex}`;
}
