import { newestLeafUnder, tipOf } from '../../core/session/tree.ts';
import { compactCount } from '../../core/figures.ts';
import { format, refuse } from '../../core/phrase.ts';
import type { Suggester } from '../../core/suggest/suggester.ts';
import { continuationAt, writeContinuation } from '../carry/new-session.ts';
import { readKeepRules } from '../system/keep-rules.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { commitIn, readPlan } from './change.ts';
import { note, print } from './output.ts';
import { openFile, type AtLeaf } from './session.ts';
import { sizeAskedOf, type SuggestOptions } from './suggest.ts';

export type ContinueOptions = AtLeaf &
  Pick<SuggestOptions, 'target' | 'depth' | 'next'> & { json?: boolean; dryRun?: boolean };

/** Prints the path of the new session, and says the rest on standard error. */
export async function continueSession(
  workspace: Workspace,
  options: ContinueOptions,
  path: string,
  planPath: string | undefined,
): Promise<void> {
  const { target, depth, next, leaf, dryRun, json } = options;
  const suggests = (target ?? depth ?? next) !== undefined;
  if (planPath && (suggests || leaf)) refuse('A plan goes without --target, --depth, --next and --leaf.');
  const given = planPath ? await readPlan(planPath) : undefined;
  const file = await openFile(workspace, path);
  const plan = given && commitIn(file, given);
  const leafId = file.use((session) => {
    const end = plan ? newestLeafUnder(session.skeleton, session.find(plan.anchor)) : tipOf(session.skeleton);
    return leaf ?? session.skeleton.ids.of(end) ?? refuse('The session has no entries.');
  });
  const size = (suggester: Suggester): number => sizeAskedOf(suggester, options);
  const continuation = await continuationAt(
    workspace,
    file,
    leafId,
    suggests ? { suggest: { next, keep: readKeepRules(), size } } : { plan },
  );

  const { before, after } = continuation;
  const notes = continuation.notes.map((remark) => format(remark));
  const written = dryRun ? null : writeContinuation(file, continuation);
  if (!json) note([`Context: about ${compactCount(before)} → ${compactCount(after)} tokens.`, ...notes].join('\n'));
  print(json, { path: written, tokensBefore: before, tokensAfter: after, notes }, () => [
    written ?? 'Nothing was written.',
  ]);
}
