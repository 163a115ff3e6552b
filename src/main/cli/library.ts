import type { Command } from 'commander';
import type { Days } from '../../core/library/days.ts';
import { action } from './command.ts';

const commands = (): Promise<typeof import('./library-commands.ts')> => import('./library-commands.ts');

export function addLibraryCommands(program: Command): void {
  program
    .command('list')
    .description('list every session, newest first')
    .action(action(async (workspace, { json }) => (await commands()).list(workspace, json)));
  program
    .command('usage')
    .description('add up cost and tokens by day, project, model and tool')
    .option('--from <day>', 'the first day that counts, as 2026-06-01')
    .option('--to <day>', 'the last day that counts')
    .action(
      action<Partial<Days>, []>(async (workspace, { json, from, to }) =>
        (await import('./usage.ts')).usage(workspace, { from, to }, json),
      ),
    );
  program
    .command('index')
    .description('bring the index up to date, search included')
    .action(action(async (workspace, { json }) => (await commands()).index(workspace, json)));
  program
    .command('search')
    .description('search every branch of every session')
    .argument('<query...>', 'words, "a phrase", prefix*, role:user, tool:bash, project:name, file:path')
    .action(
      action(async (workspace, { json }, words: string[]) =>
        (await commands()).search(workspace, words.join(' '), json),
      ),
    );
}
