import { randomUUID } from 'node:crypto';
import { createInterface } from 'node:readline/promises';
import { isEmptyPlan, type Mode } from '../../core/change/change.ts';
import { bare } from '../../core/change/ranges.ts';
import { analysisOf } from '../../core/context/analysis.ts';
import { refOf } from '../../core/context/atoms.ts';
import { place } from '../../core/draft/edit-ranges.ts';
import { blankDraft } from '../../core/draft/sync.ts';
import { compactCount } from '../../core/figures.ts';
import { format, refuse, Refusal } from '../../core/phrase.ts';
import type { Answer, Question } from '../../core/planner/question.ts';
import type { Talk } from '../../core/planner/talk.ts';
import { listModels } from '../planner/pi-process.ts';
import { Talks } from '../planner/talks.ts';
import { Store } from '../store/store.ts';
import { Drafts } from '../workspace/drafts.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { inert, note, printJson } from './output.ts';
import { openFile, useContext, type AtLeaf } from './session.ts';

export interface PlannerOptions extends AtLeaf {
  agent: string;
  model?: string;
  extensions?: boolean;
  mode: Mode;
}

async function typed(prompt: string): Promise<string> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  return (await terminal.question(inert(prompt)).finally(() => terminal.close())).trim();
}

async function askInTerminal(question: Question): Promise<Answer> {
  if (!process.stdin.isTTY) {
    refuse('The Agent asked “{question}”, and there is no terminal to answer in. Settle that in the instruction.', {
      question: question.text,
    });
  }
  if (question.kind === 'text') return typed(`${question.text}\n> `);
  if (question.kind === 'confirm') return /^y(es)?$/i.test(await typed(`${question.text} [y/N] `));
  const isChoice = question.kind === 'choice';
  const options = isChoice
    ? question.options
    : question.candidates.map(
        ({ start, end, topic, tokens, reason }) => `${start}–${end} ${topic} (${compactCount(tokens)}) ${reason}`,
      );
  note([question.text, ...options.map((option, at) => `  ${at + 1}. ${option}`)].join('\n'));
  for (;;) {
    const words = await typed(isChoice ? 'Number: ' : 'Numbers, or Enter for none: ');
    const picked = words.split(/[\s,]+/).flatMap((word) => (word ? Number(word) - 1 : []));
    if (picked.every((at) => at in options) && (!isChoice || picked.length === 1)) return isChoice ? picked[0] : picked;
  }
}

/** Plans with the user's Pi, talking on stderr, and prints a plan that `coppice commit` takes. */
export async function suggestWithPlanner(workspace: Workspace, options: PlannerOptions, path: string): Promise<void> {
  const { mode, extensions = false } = options;
  const file = await openFile(workspace, path);
  const anchor = useContext(file, options.leaf, (_, leaf) => leaf) ?? refuse('The session has no entries.');
  const choice = { model: options.model ?? (await listModels(workspace, extensions)).usual, extensions };
  note(`The transcript goes to ${choice.model}.`);

  // The plan is printed, so its draft stays out of the user's store.
  const drafts = new Drafts(new Store());
  const id = randomUUID();
  drafts.save(file, { draft: { ...blankDraft(id, anchor), mode } });
  let shown = 0;
  let hasFailed = false;
  let wake = (): void => {};
  const changed = (_id: string, { lines, standing }: Talk): void => {
    const isWorking = standing.status === 'working';
    for (; shown < lines.length - Number(isWorking && lines.at(-1)?.kind === 'planner'); shown++) {
      const line = lines[shown];
      if (line.kind === 'planner') note(line.text);
      if (line.kind === 'step') note(`  ${line.refused ? 'Refused: ' : ''}${format(line.label)}`);
    }
    if (!isWorking) wake();
  };

  let edits = 0;
  const edited = (): void => {
    // The suggestion is laid in before the model has used a token.
    if (talk.tokens > 0) edits++;
  };

  const planner = new Talks(workspace, drafts, { changed, edited }).aboutDraft(id);
  const { talk } = planner;
  try {
    planner.send(choice, options.agent);
    for (;;) {
      await new Promise<void>((resolve) => (wake = resolve));
      const { standing } = talk;
      if (standing.status === 'failed') throw new Refusal(standing.reason);
      if (standing.status === 'asking') planner.answer(standing.id, await askInTerminal(standing.question));
      else {
        const reply = process.stdin.isTTY && (await typed('Reply, or Enter to print the plan: '));
        if (!reply) break;
        planner.send(choice, reply);
      }
    }
  } catch (error) {
    hasFailed = true;
    throw error;
  } finally {
    planner.stop();
    note(`Used ${compactCount(talk.tokens)} tokens, $${talk.cost.toFixed(2)}.`);
    // A run that fails still hands over what the planner had drafted, but not a bare suggestion.
    const [draft] = drafts.of(file.path);
    if (!isEmptyPlan(draft) && (!hasFailed || edits > 0)) {
      const positions = useContext(file, anchor, (context) => analysisOf(context).positions);
      const ranges = place(draft.ranges, positions).map(({ first, last, ...words }) =>
        bare({ ...words, start: refOf(first), end: refOf(last) }),
      );
      const deletions = draft.deletions.map((target) => ({ ...target, reason: draft.reasons[target.entryId] }));
      printJson({ anchor, ranges, deletions, trims: draft.trims, mode }, 2);
    }
  }
  if (drafts.of(file.path).every(isEmptyPlan)) refuse('The Agent proposed nothing.');
}
