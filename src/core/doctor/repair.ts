import type { Outcome } from '../change/outcome.ts';
import { MARKER } from '../change/tree-changes.ts';
import type { Context } from '../context/context.ts';
import { protocolFaults } from '../context/protocol.ts';
import { refuse } from '../phrase.ts';

/** Omits each tool result whose call is gone. */
export function repair(context: Context): Outcome {
  const { orphans } = protocolFaults(context.unprojected);
  if (orphans.length === 0) refuse('There is nothing that an append can mend.');
  return { parent: context.leaf, contents: new Map(orphans.map(({ entry }) => [entry, null])), records: [MARKER] };
}
