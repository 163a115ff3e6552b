import { analysisOf } from '../context/analysis.ts';
import type { Context } from '../context/context.ts';
import { isSameContent } from '../context/edit-log.ts';
import type { EntryBody, Replacement } from '../session/entry.ts';
import { Kind } from '../session/skeleton.ts';
import { isSummary, type Contents } from './contents.ts';

/** The order of a batch's edits, in which every prefix is a context that providers accept. */
const STAGES = ['stale reasoning', 'new summaries', 'others', 'old summaries', 'good reasoning'] as const;
const STEPS = ['omit result', 'message', 'put result'] as const;

/**
 * The edits that take `context` to `contents`. A result is omitted before its call and restored after it, and a
 * summary comes as early, and goes as late, as that allows. `reasoning` are the replies that change in nothing else.
 */
export function editsFor(
  context: Context,
  contents: Contents,
  reasoning: { lost: number[]; regained: number[] } = { lost: [], regained: [] },
): EntryBody[] {
  const { session, overrides, window } = context;
  const { ids, kind } = session.skeleton;
  const { log } = analysisOf(context);
  const [lost, regained] = [new Set(reasoning.lost), new Set(reasoning.regained)];
  const current = (entry: number): Replacement => log.contentOf(overrides.get(ids.of(entry))?.by ?? entry);
  const stageOf = (entry: number, head: number): (typeof STAGES)[number] => {
    if (lost.has(entry)) return 'stale reasoning';
    if (regained.has(entry)) return 'good reasoning';
    if (isSummary(contents.get(head))) return 'new summaries';
    return contents.has(head) && isSummary(current(head)) ? 'old summaries' : 'others';
  };

  const ranked: { rank: number; entry: number; replacement: Replacement }[] = [];
  let caller = -1;
  for (const entry of window.entries) {
    if (kind[entry] === Kind.assistant) caller = entry;
    const replacement = contents.get(entry);
    if (replacement === undefined || isSameContent(current(entry), replacement)) continue;
    const isResult = kind[entry] === Kind.toolResult;
    const stage = STAGES.indexOf(stageOf(entry, isResult ? caller : entry));
    const step = STEPS.indexOf(!isResult ? 'message' : replacement === null ? 'omit result' : 'put result');
    const edit = { rank: stage * STEPS.length + step, entry, replacement };
    // Reasoning goes from the end, so that what is left of it stays good.
    if (lost.has(entry)) ranked.unshift(edit);
    else ranked.push(edit);
  }
  return ranked
    .sort((a, b) => a.rank - b.rank)
    .map(({ entry, replacement }) => ({ type: 'context_edit', targetId: ids.of(entry), replacement }));
}
