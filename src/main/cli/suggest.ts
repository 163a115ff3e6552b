import { assertObeys, obeys } from '../../core/agents/agents.ts';
import type { Mode } from '../../core/change/change.ts';
import { atomsOf } from '../../core/context/atoms.ts';
import type { Context } from '../../core/context/context.ts';
import { analysisOf } from '../../core/context/analysis.ts';
import { laterWorkOf } from '../../core/draft/later-work.ts';
import { compactCount } from '../../core/figures.ts';
import { format, refuse } from '../../core/phrase.ts';
import { FactIndex } from '../../core/suggest/facts.ts';
import { suggestRanges, type Depth } from '../../core/suggest/ranges.ts';
import { planDeletions } from '../../core/suggest/verbatim.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { note, printJson } from './output.ts';
import { openFile, useContext, type AtLeaf } from './session.ts';

export interface SuggestOptions extends AtLeaf {
  agent?: string;
  model?: string;
  extensions?: boolean;
  depth: Depth;
  verbatim?: boolean;
  target?: string;
  mode: Mode;
}

function parseTarget(target: string, tokens: number): number {
  const [, amount, unit] =
    /^(\d+(?:\.\d+)?)(k|%)?$/i.exec(target) ?? refuse('--target takes a size such as 60000, 60k or 40%.');
  return Number(amount) * (unit === '%' ? tokens / 100 : unit ? 1000 : 1);
}

function verbatimPlan(context: Context, { target, mode }: SuggestOptions): { mode: Mode; deletions: object[] } {
  const before = analysisOf(context).size;
  const targetTokens = parseTarget(target ?? '50%', before);
  const { deletions, reasons, tokens } = planDeletions(context, { mode, targetTokens });
  if (tokens > targetTokens)
    note(
      `Deletion reaches about ${compactCount(tokens)} tokens, short of the target of ${compactCount(targetTokens)}.`,
    );
  return { mode, deletions: deletions.map((deletion, at) => ({ ...deletion, reason: format(reasons[at]) })) };
}

function rangePlan(context: Context, { depth }: SuggestOptions): { ranges: object[] } {
  const atoms = atomsOf(context.items);
  const spans = suggestRanges(atoms, analysisOf(context), depth, new FactIndex(atoms, laterWorkOf(context)));
  if (spans.length === 0) note('There is no finished work here that a summary would shorten.');
  const ranges = spans.map(({ first, last, reason, ...words }) => ({
    start: atoms[first].ref,
    end: atoms[last].ref,
    ...words,
    reason: format(reason),
  }));
  return { ranges };
}

/** Prints a plan that `coppice commit` takes. */
export async function suggest(workspace: Workspace, options: SuggestOptions, path: string): Promise<void> {
  const { agent } = options;
  if (agent !== undefined)
    return (await import('./planner.ts')).suggestWithPlanner(workspace, { ...options, agent }, path);
  if (options.model || options.extensions) refuse('--model and --extensions go with --agent.');
  if (options.target && !options.verbatim) refuse('--target goes with --verbatim. For summaries, choose a --depth.');
  useContext(await openFile(workspace, path), options.leaf, (context, anchor) => {
    const deletes = options.verbatim || !obeys(context.session.agent, 'ranges');
    if (deletes) assertObeys(context.session.agent, 'deletions');
    printJson({ anchor, ...(deletes ? verbatimPlan(context, options) : rangePlan(context, options)) }, 2);
  });
}
