import { Option, type Command } from 'commander';
import { action } from './command.ts';

const load = (): Promise<typeof import('./session.ts')> => import('./session.ts');
const loadStory = (): Promise<typeof import('./story.ts')> => import('./story.ts');

export function addSessionCommands(program: Command): void {
  const add = (usage: string, description: string): Command =>
    program.command(usage).description(description).option('--leaf <id>', 'at this entry, instead of where Pi resumes');

  add('context <file>', 'print what the model gets').action(action(load, 'context'));
  add('atoms <file>', 'list the atoms that ranges are made of').action(action(load, 'atoms'));
  add('status <file>', 'show the blocks and the draft on a branch').action(action(load, 'status'));
  add('recall <file> <block-or-entry>', 'print the originals of a block, or of a trimmed or deleted entry').action(
    action(load, 'recall'),
  );
  add('export <file>', 'print a branch as Markdown, with its original messages and with secrets masked')
    .option('--jsonl', 'as a session that Pi opens instead')
    .addOption(new Option('--html', 'as one page with the story instead').conflicts('jsonl'))
    .option('--mask <word>', 'mask this word too (repeatable)', (word, earlier: string[] = []) => [...earlier, word])
    .addOption(new Option('--raw', 'print the exact text, with nothing masked').conflicts('mask'))
    .action(action(load, 'exportBranch'));
  add('story <file>', 'tell a branch turn by turn').action(action(loadStory, 'story'));
  add('changes <file>', 'list the files that a branch changed').action(action(loadStory, 'changes'));
}
