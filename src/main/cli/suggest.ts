import { isEmptyPlan, type Mode } from '../../core/change/change.ts';
import { sizesOfPlan } from '../../core/change/plan.ts';
import { analysisOf } from '../../core/context/analysis.ts';
import { refOf } from '../../core/context/atoms.ts';
import type { Context } from '../../core/context/context.ts';
import { compactCount } from '../../core/figures.ts';
import { format, refuse } from '../../core/phrase.ts';
import { DEPTHS, type Depth } from '../../core/suggest/depths.ts';
import { notesOn, Suggester } from '../../core/suggest/suggester.ts';
import type { Explained } from '../../core/suggest/plan-writer.ts';
import { readKeepRules } from '../system/keep-rules.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { note, printJson } from './output.ts';
import { openFile, useContext, type AtLeaf } from './session.ts';

export interface SuggestOptions extends AtLeaf {
  agent?: string;
  model?: string;
  extensions?: boolean;
  depth?: Depth;
  verbatim?: boolean;
  target?: string;
  next?: string;
  mode: Mode;
}

export function sizeAskedOf(
  suggester: Suggester,
  { target, depth, verbatim }: Pick<SuggestOptions, 'target' | 'depth' | 'verbatim'>,
): number {
  if (target === undefined) return suggester.sizeAt(depth || !verbatim ? DEPTHS[depth ?? 'balanced'] : 0.5);
  const [, amount, unit] =
    /^(\d+(?:\.\d+)?)(k|%)?$/i.exec(target) ?? refuse('--target takes a size such as 60000, 60k or 40%.');
  return unit === '%' ? suggester.sizeAt(Number(amount) / 100) : Number(amount) * (unit ? 1000 : 1);
}

function inWords<Change extends Explained>(change: Change): Omit<Change, 'reason'> & { reason: string } {
  return { ...change, reason: format(change.reason) };
}

function planAt(context: Context, anchor: string | null, options: SuggestOptions): object {
  const { mode, next, verbatim } = options;
  const suggester = new Suggester(context, { mode, next, verbatim, keep: readKeepRules() });
  const size = sizeAskedOf(suggester, options);
  const plan = suggester.plan(size);
  const { ranges, deletions, trims } = plan;
  const before = analysisOf(context).size;
  let { tokens } = plan;

  if (size >= before && before > 0)
    note(`The context is about ${compactCount(before)} tokens, which is within that size already.`);
  else if (isEmptyPlan(plan) && plan.tokens <= size && plan.tokens < before)
    note('Aborting pi-midcompact’s draft reaches that size: its planning talk then leaves.');
  else if (anchor === null || isEmptyPlan(plan)) note('There is nothing here to take.');
  else {
    // This is the commit's own check, so a plan that is printed will be taken.
    const sizes = sizesOfPlan(context.session, { kind: 'commit', anchor, ranges, deletions, trims, mode });
    if (sizes.before === before) tokens = sizes.after;
    const fixed = suggester.sizeAt(0);
    const [from, to, system] = [sizes.before, sizes.after, fixed].map(compactCount);
    const aside =
      fixed > before * 0.02 ? ` No plan shortens the system prompt and tools, which are ${system} of that.` : '';
    note(`About ${from} → ${to} tokens.${aside}`);
  }
  const obstacles = tokens > size ? plan.obstacles : [];
  for (const sentence of notesOn({ ...plan, tokens, obstacles }, size, before)) note(format(sentence));

  return {
    anchor,
    mode,
    trims: trims.map(inWords),
    deletions: deletions.map(inWords),
    ranges: ranges.map(({ first, last, ...range }) => inWords({ ...range, start: refOf(first), end: refOf(last) })),
  };
}

/** Prints a plan that `coppice commit` takes. */
export async function suggest(workspace: Workspace, options: SuggestOptions, path: string): Promise<void> {
  const { agent } = options;
  if (agent !== undefined)
    return (await import('./planner.ts')).suggestWithPlanner(workspace, { ...options, agent }, path);
  if (options.model || options.extensions) refuse('--model and --extensions go with --agent.');
  useContext(await openFile(workspace, path), options.leaf, (context, anchor) => {
    printJson(planAt(context, anchor, options), 2);
  });
}
