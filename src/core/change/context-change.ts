/** What every change to a context goes through, so that providers accept the result and Pi knows its size. */
import { appliesEdits, PROFILES } from '../agents/agents.ts';
import { analysisOf } from '../context/analysis.ts';
import { contextAt, type Context } from '../context/context.ts';
import { compactCount, sumOf } from '../figures.ts';
import { phrase, refuse, type Phrase } from '../phrase.ts';
import { CUSTOM } from '../session/entry.ts';
import type { Block, CommitData } from '../session/midcompact-records.ts';
import { extend } from '../session/session.ts';
import { tipOf } from '../session/tree.ts';
import type { Contents } from './contents.ts';
import { editsFor } from './edits.ts';
import { entriesOf } from './lines.ts';
import type { Line, Outcome, SizeChange, Writer } from './outcome.ts';
import { withholdStaleReasoning } from './reasoning.ts';
import { omitSizeReplies, sizeReplyFor } from './size-reply.ts';
import { keepTurnsApart, misplacedCalls, omitOrphans } from './turn-order.ts';

export interface ContextChange {
  lines: Line[];
  label?: string;
  sizes: SizeChange;
  notes: Phrase[];
  withheld?: Record<string, string>;
}

/** A state lists only the blocks still in the context, so that the file grows with the work alone. */
function stateRecord(context: Context, blocks: Block[], now: string, lastCommit?: CommitData): Line {
  const { log } = analysisOf(context);
  const live = blocks.filter(({ entryIds }) => entryIds.some((id) => log.find(id) !== undefined));
  const data = { ...context.state, version: 1, createdAt: now, blocks: live, lastCommit };
  return { type: 'custom', customType: CUSTOM.state, data };
}

/** What the edits in `actual` that `basis` lacks must become for the two to be the same. */
function takeBack(actual: Context, basis: Context, contents: Contents): void {
  const { session } = actual;
  const { log } = analysisOf(basis);
  for (const [id, { by }] of actual.overrides) {
    const entry = session.find(id);
    const earlier = basis.overrides.get(id)?.by ?? entry;
    if (entry >= 0 && by !== earlier && !contents.has(entry)) contents.set(entry, log.contentOf(earlier));
  }
}

function reasoningNotes(before: Context, after: Context, lost: number[]): Phrase[] {
  if (lost.length === 0) return [];
  const [earlier, later] = [before, after].map((context) => analysisOf(context).estimator);
  const tokens = compactCount(sumOf(lost, (entry) => earlier.sentTokens(entry) - later.sentTokens(entry)));
  return [
    phrase(
      'The model refuses its own reasoning once what came before has changed, so that leaves too. Replies: {count}; tokens: about {tokens}.',
      { count: lost.length, tokens },
    ),
  ];
}

export interface Circumstances {
  /** The context that the outcome was worked out for. It lacks the lines of a batch that was cut short. */
  basis: Context;
  actual: Context;
  /** Whether the change may be refused for what it does to the order of turns. Going back never is. */
  isNew: boolean;
}

export function changeContext(
  { basis, actual, isNew }: Circumstances,
  outcome: Outcome,
  writer: Writer,
): ContextChange {
  const { session } = actual;
  const { blocks, records = [] } = outcome;
  const contents: Contents = new Map(outcome.contents);
  const notes = outcome.restoresDamage ? [] : [...omitOrphans(basis, contents), ...keepTurnsApart(basis, contents)];
  if (isNew && misplacedCalls(basis, contents).length > misplacedCalls(basis, new Map()).length) {
    refuse(
      'Gemini refuses a tool call that follows no prompt or result, and this would leave one. Keep the prompt before it.',
    );
  }
  const reasoning = withholdStaleReasoning(basis, contents, blocks ?? basis.state?.blocks ?? []);
  if (basis !== actual) takeBack(actual, basis, contents);
  const lost = reasoning.lost.filter((entry) => !outcome.contents?.has(entry));
  const regained = reasoning.regained.filter((entry) => !outcome.contents?.has(entry));
  omitSizeReplies(actual, contents);

  const edits = editsFor(actual, contents, { lost, regained });
  if (edits.length > 0 && !appliesEdits(session.agent)) {
    refuse('{agent} does not obey the context edits that this takes.', { agent: PROFILES[session.agent].name });
  }
  const recordsWith = (lastCommit?: CommitData): Line[] =>
    blocks ? [...records, stateRecord(basis, blocks, writer.now, lastCommit)] : records;
  const trial = extend(
    session,
    entriesOf(session, { parent: actual.leaf, lines: [...edits, ...recordsWith()], opening: {} }, writer),
  );
  const after = contextAt(trial, tipOf(trial.skeleton));
  const sizes = { before: analysisOf(actual).size, after: analysisOf(after).size };

  const message = writer.inPi || !appliesEdits(session.agent) ? undefined : sizeReplyFor(after, writer.now);
  const sizeReply: Line[] = message ? [{ type: 'message', message }] : [];
  return {
    lines: [...edits, ...sizeReply, ...recordsWith(outcome.commitData?.(sizes))],
    label: outcome.label && `${outcome.label} · ${compactCount(sizes.before)} → ${compactCount(sizes.after)} tokens`,
    sizes,
    notes: [...notes, ...reasoningNotes(actual, after, lost)],
    withheld: Object.keys(reasoning.withheld).length > 0 ? reasoning.withheld : undefined,
  };
}
