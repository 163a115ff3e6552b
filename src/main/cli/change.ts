import { randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline/promises';
import type { Change, ChangeOf } from '../../core/change/change.ts';
import { parsePlan, pinRanges, type PlanFile } from '../../core/change/plan-file.ts';
import { assertWritable } from '../../core/change/plan.ts';
import { atomsOf } from '../../core/context/atoms.ts';
import { blockInfos } from '../../core/context/blocks.ts';
import { historyOf } from '../../core/change/history.ts';
import { compactCount } from '../../core/figures.ts';
import { LIMITS } from '../../core/limits.ts';
import { format, refuse, Refusal } from '../../core/phrase.ts';
import { oneLine } from '../../core/session/message.ts';
import { copySession } from '../write/copy.ts';
import { assertFewValues } from '../sessions/nesting.ts';
import { withFile } from '../sessions/read-file.ts';
import { reviewChange } from '../write/review.ts';
import type { SessionFile } from '../sessions/session-file.ts';
import { supportFor } from '../write/support.ts';
import { writeChange } from '../write/write.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { note, print } from './output.ts';
import { openFile, useContext } from './session.ts';

export interface ChangeOptions {
  json?: boolean;
  yes?: boolean;
  dryRun?: boolean;
}

export async function readPlan(path: string): Promise<PlanFile> {
  // A pipe has no size to look at first.
  const source = path === '-' ? process.stdin : withFile(path, () => createReadStream(path));
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of source as AsyncIterable<Buffer>) {
    if ((size += chunk.length) > LIMITS.requestBytes) {
      refuse('The plan is larger than the limit of {limit} MB.', { limit: LIMITS.requestBytes >> 20 });
    }
    chunks.push(chunk);
  }
  const bytes = Buffer.concat(chunks);
  assertFewValues(bytes);
  try {
    return parsePlan(JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes)));
  } catch (error) {
    if (error instanceof Refusal) throw error;
    refuse('The plan {path} is not JSON in UTF-8: {cause}', { path, cause: oneLine((error as Error).message) });
  }
}

async function confirm(): Promise<void> {
  if (!process.stdin.isTTY) refuse('There is no terminal to ask in, so nothing was written. Pass --yes to go ahead.');
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question('Append this to the session? [y/N] ').finally(() => terminal.close());
  if (!/^y(es)?$/i.test(answer.trim())) refuse('Nothing was written.');
}

/** Reviews a change, asks, and writes it. */
export async function makeChange(
  workspace: Workspace,
  file: SessionFile,
  change: Change,
  options: ChangeOptions,
): Promise<void> {
  if (!options.dryRun) file.use(assertWritable);
  const { epoch } = file;
  const { tip, tokensBefore, tokensAfter, blocks, notes, support, cache } = await reviewChange(workspace, file, change);
  if (support.verdict === 'no' && change.kind === 'repair')
    note('`coppice continue FILE` writes the mended context as a new session, which every agent obeys.');
  if (support.verdict === 'no') throw new Refusal(support.sentence);
  const sizes = `Context: about ${compactCount(tokensBefore)} → ${compactCount(tokensAfter)} tokens.`;
  const remarks = [...notes, support.sentence].map((remark) => format(remark)).filter(Boolean);
  const asks = !options.dryRun && !options.yes;
  if (asks) {
    note([sizes, ...remarks].join('\n'));
    await confirm();
  }
  const onBusy = (): void => note('Pi is working in this session. Waiting for it to finish…');
  if (!options.dryRun) await writeChange(workspace, file, { change, epoch, tip, request: randomUUID() }, { onBusy });
  print(options.json, { tokensBefore, tokensAfter, blocks, notes: remarks, cache }, () => [
    ...(asks ? [] : [sizes, ...remarks]),
    options.dryRun
      ? 'Nothing was written.'
      : `Appended.${blocks.length > 0 ? ` New blocks: ${blocks.join(', ')}.` : ''}`,
  ]);
}

export function commitIn(file: SessionFile, { anchor, ranges, deletions, trims, mode }: PlanFile): ChangeOf<'commit'> {
  return useContext(file, anchor ?? undefined, ({ items }, leaf) => {
    if (leaf === null) refuse('The session has no entries.');
    return { kind: 'commit', anchor: leaf, ranges: pinRanges(atomsOf(items), ranges), deletions, trims, mode };
  });
}

export async function commit(
  workspace: Workspace,
  options: ChangeOptions,
  path: string,
  planPath: string,
): Promise<void> {
  const plan = await readPlan(planPath);
  const file = await openFile(workspace, path);
  const change = commitIn(file, plan);
  if ((await supportFor(workspace, file, change)).verdict === 'no') {
    note('`coppice continue FILE PLAN` writes the shorter context as a new session, which every agent obeys.');
  }
  await makeChange(workspace, file, change, options);
}

export async function restore(
  workspace: Workspace,
  options: ChangeOptions,
  path: string,
  blockId: string,
): Promise<void> {
  await makeChange(workspace, await openFile(workspace, path), { kind: 'restore', blockId }, options);
}

export async function undo(workspace: Workspace, options: ChangeOptions, path: string): Promise<void> {
  const file = await openFile(workspace, path);
  // With no history, the undo itself says why.
  const [latest] = useContext(file, undefined, historyOf);
  await makeChange(workspace, file, { kind: 'undo', entryId: latest?.entryId ?? '' }, options);
}

export async function mend(workspace: Workspace, options: ChangeOptions, path: string): Promise<void> {
  const file = await openFile(workspace, path);
  const blockIds = useContext(file, undefined, blockInfos)
    .filter(({ standing }) => standing === 'unmatched' || standing === 'extension-only')
    .map(({ id }) => id);
  if (blockIds.length === 0) refuse('No block needs mending on the branch that Pi resumes.');
  await makeChange(workspace, file, { kind: 'mend', blockIds }, options);
}

export async function upgrade(workspace: Workspace, options: ChangeOptions, path: string): Promise<void> {
  const copy = copySession(await openFile(workspace, path), 'upgrade');
  print(options.json, { path: copy }, () => [copy]);
}
