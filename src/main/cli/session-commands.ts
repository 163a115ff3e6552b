import { Option, type Command } from 'commander';
import { action } from './command.ts';
import type { AtLeaf, ExportOptions } from './session.ts';

const load = (): Promise<typeof import('./session.ts')> => import('./session.ts');

export function addSessionCommands(program: Command): void {
  const add = (usage: string, description: string): Command =>
    program.command(usage).description(description).option('--leaf <id>', 'at this entry, instead of where Pi resumes');

  const ofContext = {
    context: 'print what the model gets',
    atoms: 'list the atoms that ranges are made of',
    status: 'show the blocks and the draft on a branch',
  };
  for (const name of ['context', 'atoms', 'status'] as const) {
    add(`${name} <file>`, ofContext[name]).action(
      action(async (workspace, options: AtLeaf, file: string) => (await load())[name](workspace, options, file)),
    );
  }
  add('recall <file> <block-or-entry>', 'print the originals of a block, or of a trimmed or deleted entry').action(
    action(async (workspace, options: AtLeaf, file: string, id: string) =>
      (await load()).recall(workspace, options, file, id),
    ),
  );
  add('export <file>', 'print a branch as Markdown, with its original messages and with secrets masked')
    .option('--jsonl', 'as a session that Pi opens instead')
    .addOption(new Option('--html', 'as one page with the story instead').conflicts('jsonl'))
    .option('--mask <words...>', 'mask these words too')
    .addOption(new Option('--raw', 'print the exact text, with nothing masked').conflicts('mask'))
    .action(
      action(async (workspace, options: ExportOptions, file: string) =>
        (await load()).exportBranch(workspace, options, file),
      ),
    );
  const ofStory = { story: 'tell a branch turn by turn', changes: 'list the files that a branch changed' };
  for (const name of ['story', 'changes'] as const) {
    add(`${name} <file>`, ofStory[name]).action(
      action(async (workspace, options: AtLeaf, file: string) =>
        (await import('./story.ts'))[name](workspace, options, file),
      ),
    );
  }
}
