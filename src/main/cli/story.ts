import { compactCount } from '../../core/figures.ts';
import { oneLine } from '../../core/session/message.ts';
import { changesAt } from '../../core/story/changes.ts';
import type { Ending } from '../../core/story/ending.ts';
import { storyAt, type Turn } from '../../core/story/story.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { CommonOptions } from './command.ts';
import { print } from './output.ts';
import { leafOf, openFile, type AtLeaf } from './session.ts';

const ENDINGS: Record<Ending, string> = {
  reply: 'It ends in a reply.',
  error: 'It ends in an error.',
  stopped: 'Its last reply was stopped.',
  interrupted: 'It breaks off among tool calls.',
  unanswered: 'Its last prompt has no reply.',
  empty: 'Nothing has been said yet.',
};

function linesOf({ entryId, prompt, outcome, files, tokens, cost }: Turn): string[] {
  const figures = [`${compactCount(tokens)} tokens`, cost > 0 && `$${cost.toFixed(2)}`, files.join(', ')];
  const details = [oneLine(outcome, 110), figures.filter(Boolean).join(' · ')].filter(Boolean);
  return [`${entryId}  ${oneLine(prompt, 110)}`, ...details.map((line) => ' '.repeat(entryId.length + 2) + line), ''];
}

export async function story(workspace: Workspace, options: AtLeaf & CommonOptions, path: string): Promise<void> {
  const told = (await openFile(workspace, path)).use((session) => storyAt(session, leafOf(session, options.leaf)));
  print(options.json, told, () => [told.title, '', ...told.turns.flatMap(linesOf), ENDINGS[told.ending]]);
}

export async function changes(workspace: Workspace, options: AtLeaf & CommonOptions, path: string): Promise<void> {
  const file = await openFile(workspace, path);
  const { files, commits } = file.use((session) => changesAt(session, leafOf(session, options.leaf)));
  const rows = files.map(({ path, edits, added, removed }) => ({ path, edits: edits.length, added, removed }));
  print(options.json, rows, () => [
    ...rows.map(({ path, edits, added, removed }) =>
      [`${edits}×`.padStart(4), `+${added}`.padStart(6), `-${removed}`.padStart(6), path].join('  '),
    ),
    ...(rows.length > 0 ? [] : ['No call changed a file on this branch.']),
    ...commits.map(({ hash, subject }) => `Commit ${[hash, subject].filter(Boolean).join('  ')}`),
    'Changes made through the shell are not seen.',
  ]);
}
