import type { Command } from 'commander';
import { action } from './command.ts';

const commands = (): Promise<typeof import('../library/commands.ts')> => import('../library/commands.ts');

export function addLibraryCommands(program: Command): void {
  program
    .command('list')
    .description('list every session, newest first')
    .action(action(async (workspace, { json }) => (await commands()).list(workspace, json)));
}
