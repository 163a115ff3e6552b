import { failedChangeFindings } from '../../core/doctor/failed-change-findings.ts';
import { remedyFor, repairFor, type Finding, type FindingKind } from '../../core/doctor/finding.ts';
import { format, refuse, Refusal } from '../../core/phrase.ts';
import { examine, limitsFor } from '../doctor/examine.ts';
import { repairedCopy } from '../doctor/repaired-copy.ts';
import type { SessionFile } from '../sessions/session-file.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { makeChange, type ChangeOptions } from './change.ts';
import { continueSession } from './continue.ts';
import { print } from './output.ts';
import { openFile } from './session.ts';

/** The findings that each option settles, and which way. */
const SETTLING = {
  finish: { kinds: ['unfinished-change', 'overtaken'], way: 'through' },
  undo: { kinds: ['unfinished-change'], way: 'giveUp' },
  reapply: { kinds: ['left-behind'], way: 'through' },
  dismiss: { kinds: ['left-behind', 'overtaken'], way: 'giveUp' },
} satisfies Record<string, { kinds: FindingKind[]; way: 'through' | 'giveUp' }>;
type Settling = keyof typeof SETTLING;

export type DoctorOptions = ChangeOptions & Partial<Record<Settling | 'repair' | 'leaveOut' | 'goBack', boolean>>;

const ADVICE: Partial<Record<FindingKind | NonNullable<Finding['remedy']>, string>> = {
  'unfinished-change': 'Run this again with --finish to complete the change, or with --undo to take it back.',
  'left-behind': 'Run this again with --reapply to apply the change again, or with --dismiss to let it go.',
  overtaken: 'Run this again with --finish to resume from what Pi wrote, or with --dismiss to let it go.',
  append: 'Run this again with --repair to mend the session by appending to it.',
  copy: 'Run this again with --repair to write a repaired copy. The original stays as it is.',
  continue: 'This agent ignores edits. Run this again with --repair to write the mended context as a new session.',
};

function report(findings: Finding[], json?: boolean): void {
  const rows = findings.map(({ line, kind, message }) => ({ line, kind, message: format(message) }));
  print(json, rows, () => {
    if (rows.length === 0) return ['Nothing is wrong with this session.'];
    const topics = new Set([...findings.map(({ kind }) => kind), remedyFor(findings)]);
    const advice = [...topics].flatMap((topic) => (topic && ADVICE[topic]) ?? []);
    const ways = findings.find((finding) => finding.ways)?.ways;
    if (ways?.leaveOut) advice.push('Run this again with --leave-out to take that message out of the context.');
    if (ways?.goBack) advice.push('Run this again with --go-back to resume from the last reply that worked.');
    return [...rows.map(({ line, kind, message }) => `line ${line}: ${kind}: ${message}`), ...advice];
  });
}

const failedChangesIn = (file: SessionFile): Finding[] => file.use(({ skeleton }) => failedChangeFindings(skeleton));

async function diagnose(workspace: Workspace, path: string): Promise<Finding[]> {
  try {
    const file = await openFile(workspace, path);
    return [...examine(file, await limitsFor(workspace, file)), ...failedChangesIn(file)].sort(
      (a, b) => a.line - b.line,
    );
  } catch (error) {
    if (!(error instanceof Refusal) || error.code !== 'not-a-session') throw error;
    return [{ line: 1, kind: 'not-a-session', message: error.phrase, harmful: true }];
  }
}

async function repair(workspace: Workspace, file: SessionFile, options: DoctorOptions): Promise<void> {
  const findings = examine(file, await limitsFor(workspace, file));
  const remedy = remedyFor(findings) ?? refuse('There is nothing here that a repair would mend.');
  if (remedy === 'continue') return continueSession(workspace, options, file.path, undefined);
  if (remedy === 'append') return makeChange(workspace, file, repairFor(findings), options);
  const path = options.dryRun ? null : (await repairedCopy(workspace, file)).path;
  print(options.json, { path }, () => [path ?? 'This takes a repaired copy. Nothing was written.']);
}

export async function doctor(workspace: Workspace, options: DoctorOptions, path: string): Promise<void> {
  const asked = (Object.keys(SETTLING) as Settling[]).find((name) => options[name]);
  const way = (['leaveOut', 'goBack'] as const).find((name) => options[name]);
  if (!asked && !way && !options.repair) return report(await diagnose(workspace, path), options.json);
  const file = await openFile(workspace, path);
  if (way) {
    const change = examine(file).find(({ ways }) => ways)?.ways?.[way];
    return makeChange(
      workspace,
      file,
      change ?? refuse('The doctor offers no such way out for this session.'),
      options,
    );
  }
  if (!asked) return repair(workspace, file, options);
  const { kinds, way: side } = SETTLING[asked];
  const settle = failedChangesIn(file).find(({ kind }) => kinds.some((wanted) => wanted === kind))?.settle;
  if (!settle) refuse('This session has no change to {action}.', { action: asked });
  await makeChange(workspace, file, settle[side], options);
}
