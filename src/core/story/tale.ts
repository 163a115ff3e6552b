import { asText } from '../session/entry.ts';
import { fromProject, oneLine, subjectOf, textOf } from '../session/message.ts';
import type { Session } from '../session/session.ts';
import { Flag, Kind, type Skeleton } from '../session/skeleton.ts';
import { nameOf, pathTo } from '../session/tree.ts';
import { answerIn } from '../tools/actions.ts';
import { changesIn } from './changes.ts';
import { gistOf, sectionOf } from './gist.ts';
import { messageAt, stepsIn, type Step } from './steps.ts';
import { firstRequest, NO_REQUEST } from './title.ts';

/** The words for a stretch of a branch: a turn, a chapter or a whole branch. All are taken from the session. */
export interface Tale {
  prompt: string;
  outcome: string;
  /** What Pi wrote of the stretch, if a compaction ends it. */
  summary: string;
  /** Absent if the stretch is too long to read for them. */
  deeds?: Deeds;
}

export interface Deeds {
  files: { path: string; added: number; removed: number }[];
  commits: number;
  calls: number;
  failures: number;
  /** The last call that failed. */
  failure: string;
  /** What the user said through tools that ask. */
  answers: string[];
}

const ANSWER_FRAME = /^(?:the )?(?:user|human)\b[^:\n]{0,40}:\s*/i;
const PROMPT_CHARS = 280;
/** The search for a real request stops after this many prompts. */
export const TITLE_PROMPTS = 50;

function textAt(session: Session, entry: number): string {
  const message = messageAt(session, entry);
  return message ? textOf(message) : '';
}

function* promptsIn(session: Session, entries: Iterable<number>): Generator<string> {
  let left = TITLE_PROMPTS;
  for (const entry of entries) {
    if (session.skeleton.kind[entry] !== Kind.user) continue;
    yield textAt(session, entry);
    if (--left === 0) return;
  }
}

function summaryAt(session: Session, compaction: number | undefined): string {
  return compaction === undefined ? '' : asText((session.read(compaction) as { summary?: unknown }).summary);
}

function outcomeOf(session: Session, entries: Int32Array): string {
  const { kind, flags } = session.skeleton;
  const last = entries.findLast((entry) => kind[entry] === Kind.assistant && flags[entry] & (Flag.text | Flag.failure));
  const reply = last === undefined ? undefined : messageAt(session, last);
  if (reply?.role !== 'assistant') return '';
  return (reply.stopReason === 'error' && oneLine(asText(reply.errorMessage))) || gistOf(textOf(reply));
}

function deedsOf(session: Session, entries: Int32Array): Deeds {
  const { cwd } = session.header;
  const counted = { calls: 0, failures: 0, failure: '', answers: [] as string[] };
  function* counting(): Generator<Step> {
    for (const step of stepsIn(session, entries)) {
      const failed = step.actions.filter(({ outcome }) => outcome === 'failed');
      const answer = answerIn(step.actions);
      counted.calls += step.actions.length;
      counted.failures += failed.length;
      for (const { call } of failed) counted.failure = oneLine(`${call.name} ${fromProject(subjectOf(call), cwd)}`, 80);
      if (answer) counted.answers.push(oneLine(answer.replace(ANSWER_FRAME, '')));
      yield step;
    }
  }
  const { files, commits } = changesIn(counting(), cwd);
  return {
    ...counted,
    files: files.map(({ path, added, removed }) => ({ path, added, removed })),
    commits: commits.length,
  };
}

export function bytesIn({ length }: Skeleton, entries: Int32Array): number {
  return entries.reduce((sum, entry) => sum + length[entry], 0);
}

/** Tells entries that follow each other. Their calls are read only if they take no more than `mostBytes`. */
export function taleOf(session: Session, entries: Int32Array, mostBytes = Infinity): Tale {
  const { kind } = session.skeleton;
  const lastSaid = entries.findLast((entry) => kind[entry] <= Kind.compaction);
  const summary = summaryAt(session, kind[lastSaid ?? -1] === Kind.compaction ? lastSaid : undefined);
  return {
    prompt: firstRequest(promptsIn(session, entries), NO_REQUEST, PROMPT_CHARS).text,
    outcome: outcomeOf(session, entries),
    summary: sectionOf(summary, /^(done|completed|progress)/i) || sectionOf(summary, /^goal/i) || gistOf(summary),
    deeds: bytesIn(session.skeleton, entries) > mostBytes ? undefined : deedsOf(session, entries),
  };
}

/** The session's name, or else its first real request. */
export function titleOf(session: Session, entries: Iterable<number> = session.skeleton.kind.keys()): string {
  return nameOf(session) || firstRequest(promptsIn(session, entries)).text;
}

/** What a branch is for: the goal in Pi's latest summary, or else its first real request. */
export function goalAt(session: Session, leaf: number): string {
  const path = pathTo(session.skeleton, leaf);
  const compaction = path.findLast((entry) => session.skeleton.kind[entry] === Kind.compaction);
  const goal = sectionOf(summaryAt(session, compaction), /^goal/i);
  return goal || firstRequest(promptsIn(session, path), NO_REQUEST, PROMPT_CHARS).text;
}
