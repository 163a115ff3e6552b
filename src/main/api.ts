/** What scripts import from the package. Its types come from `entry.ts` alone, so that they need no other package. */
import { randomUUID } from 'node:crypto';
import type { Change } from '../core/change/change.ts';
import { parsePlan } from '../core/change/plan-file.ts';
import { contextAt, type Context } from '../core/context/context.ts';
import { validateDeletion } from '../core/deletion/validate.ts';
import { format } from '../core/phrase.ts';
import type { DeletionRecord, DeletionStats, DeletionTarget, Entry } from '../core/session/entry.ts';
import { requireEntry, sessionOf } from '../core/session/session.ts';
import { tipOf } from '../core/session/tree.ts';
import { Suggester } from '../core/suggest/suggester.ts';
import { readKeepRules } from './system/keep-rules.ts';
import { tipIdOf, writeChange } from './write/write.ts';
import { Workspace } from './workspace/workspace.ts';

export type { DeletionRecord, DeletionStats, DeletionTarget };

export interface DeletionOptions {
  /** What is protected. The default is `standard`. */
  mode?: 'standard' | 'critical_overflow';
  /** The agent that reads the session. The default is Pi for entries, and for a file what its place and entries say. */
  agent?: 'pi' | 'atomic' | 'omp';
}

export interface EntriesOptions extends DeletionOptions {
  /** The end of the branch. The default is the last entry. */
  leaf?: string;
}

/** The rules run on a copy, so nothing that the caller does to its entries can weaken them. */
function contextOf(entries: readonly object[], { agent, leaf }: EntriesOptions): Context {
  const own = (structuredClone(entries) as Entry[]).filter(
    ({ id, type }) => typeof id === 'string' && (type as string) !== 'session',
  );
  const session = sessionOf(own, agent);
  return contextAt(session, leaf === undefined ? tipOf(session.skeleton) : requireEntry(session, leaf));
}

/** Checks targets against the parsed lines of a session, and gives all that would go. It throws if a rule refuses. */
export function validateDeletions(
  entries: readonly object[],
  targets: readonly DeletionTarget[],
  options: EntriesOptions = {},
): DeletionRecord {
  const { deletions, mode } = parsePlan({ deletions: targets, mode: options.mode });
  return validateDeletion(contextOf(entries, options), deletions, mode).record;
}

/** Chooses targets with no model, until the context is `targetTokens`, or else half its size. */
export function suggestDeletions(
  entries: readonly object[],
  { mode = 'standard', targetTokens, ...options }: EntriesOptions & { targetTokens?: number } = {},
): (DeletionTarget & { reason: string })[] {
  const suggester = new Suggester(contextOf(entries, options), { mode, verbatim: true, keep: readKeepRules() });
  const { deletions } = suggester.plan(targetTokens ?? suggester.sizeAt(0.5));
  return deletions.map(({ reason, attention, ...target }) => ({ ...target, reason: format(reason) }));
}

/** Checks targets against a session file where its agent resumes, and appends the deletion. */
export async function compactVerbatim(
  path: string,
  targets: readonly DeletionTarget[],
  options: DeletionOptions = {},
): Promise<DeletionRecord> {
  const { deletions, mode } = parsePlan({ deletions: targets, mode: options.mode });
  const workspace = new Workspace({ agent: options.agent });
  try {
    const file = await workspace.sessions.open(workspace.handles.grantFile(path));
    const [{ record }, tip] = file.use(
      (session) =>
        [validateDeletion(contextAt(session, tipOf(session.skeleton)), deletions, mode), tipIdOf(session)] as const,
    );
    const change: Change = { kind: 'commit', anchor: tip as string, ranges: [], deletions, mode };
    await writeChange(workspace, file, { change, epoch: file.epoch, tip, request: randomUUID() });
    return record;
  } finally {
    await workspace.close();
  }
}
