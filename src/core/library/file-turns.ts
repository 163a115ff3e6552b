import { textOf } from '../session/message.ts';
import type { Session } from '../session/session.ts';
import { Kind, type Skeleton } from '../session/skeleton.ts';
import { pathFrom, pathTo, tipOf } from '../session/tree.ts';
import { changesIn, type FileEdit } from '../story/changes.ts';
import { messageAt, stepsIn } from '../story/steps.ts';
import { requestIn } from '../story/title.ts';
import { filesTouched } from '../tools/actions.ts';
import { projectPath } from '../tools/paths.ts';

/** What one turn did to one file. */
export interface FileTurn {
  /** -1 if no prompt came before. */
  prompt: number;
  words: string;
  /** The first reply that touched the file. */
  reply: number;
  reads: number;
  edits: FileEdit[];
  /** Whether it is on a branch that Pi does not resume. */
  isLeft: boolean;
}

const PROMPT_CHARS = 400;

function promptsOf({ count, kind, parent }: Skeleton): Int32Array {
  const prompts = new Int32Array(count).fill(-1);
  for (let at = 0; at < count; at++) prompts[at] = kind[at] === Kind.user ? at : (prompts[parent[at]] ?? -1);
  return prompts;
}

/** The turns of every branch in which `results` read or changed a file, in the order they were written. */
export function fileTurnsOf(session: Session, name: string, results: number[]): FileTurn[] {
  const { skeleton, header } = session;
  const prompts = promptsOf(skeleton);
  const resumed = new Set(pathTo(skeleton, tipOf(skeleton)));
  const turns = new Map<string, FileTurn>();
  for (const result of results.filter((entry) => skeleton.kind[entry] === Kind.toolResult)) {
    const exchange = pathFrom(skeleton, (entry) => skeleton.kind[entry] === Kind.assistant, result);
    const step = [...stepsIn(session, exchange)].find((other) => other.result === result);
    if (!step) continue;
    const isRead = filesTouched(step.actions, 'reads').some((file) => projectPath(file, header.cwd) === name);
    const edits = changesIn([step], header.cwd).files.find(({ path }) => path === name)?.edits ?? [];
    if (!isRead && edits.length === 0) continue;

    const prompt = prompts[result];
    const isLeft = !resumed.has(result);
    const key = `${prompt} ${isLeft}`;
    let turn = turns.get(key);
    if (!turn) {
      const message = prompt < 0 ? undefined : messageAt(session, prompt);
      const words = message ? requestIn(textOf(message), PROMPT_CHARS).text : '';
      turn = { prompt, words, reply: step.reply, reads: 0, edits: [], isLeft };
      turns.set(key, turn);
    }
    turn.reads += Number(isRead);
    turn.edits.push(...edits);
  }
  return [...turns.values()];
}
