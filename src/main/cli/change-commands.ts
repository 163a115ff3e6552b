import type { Command } from 'commander';
import type { ChangeOptions } from './change.ts';
import { action } from './command.ts';

/** The code that writes is loaded only by the commands that use it. */
const load = (): Promise<typeof import('./change.ts')> => import('./change.ts');

export function asking(command: Command): Command {
  return command.option('--dry-run', 'check and report, but write nothing').option('-y, --yes', 'do not ask first');
}

export function addChangeCommands(program: Command): void {
  asking(program.command('commit <file> <plan>'))
    .description('append a plan of ranges, deletions or both; - reads the plan from standard input')
    .action(
      action(async (workspace, options: ChangeOptions, file: string, plan: string) =>
        (await load()).commit(workspace, options, file, plan),
      ),
    );
  asking(program.command('restore <file> <block>'))
    .description('put the originals of a block back into the context')
    .action(
      action(async (workspace, options: ChangeOptions, file: string, block: string) =>
        (await load()).restore(workspace, options, file, block),
      ),
    );
  program
    .command('upgrade <file>')
    .description('write a version 3 copy beside an old session, and print its path')
    .action(
      action(async (workspace, options: ChangeOptions, file: string) =>
        (await load()).upgrade(workspace, options, file),
      ),
    );
}
