import type { Command } from 'commander';
import type { Days } from '../../core/library/days.ts';
import { libraryAction } from './command.ts';

export function addLibraryCommands(program: Command): void {
  program
    .command('list')
    .description('list every session, newest first')
    .action(libraryAction(async (data, { json }) => (await import('./list.ts')).list(data, json)));
  program
    .command('usage')
    .description('add up cost and tokens by day, project, model and tool')
    .option('--from <day>', 'the first day that counts, as 2026-06-01')
    .option('--to <day>', 'the last day that counts')
    .action(
      libraryAction<Partial<Days>, []>(async (data, { json, from, to }) =>
        (await import('./usage.ts')).usage(data, { from, to }, json),
      ),
    );
  program
    .command('index')
    .description('bring the index up to date, search included')
    .action(libraryAction(async (data, { json }) => (await import('./search.ts')).index(data, json)));
  program
    .command('search')
    .description('search every branch of every session')
    .argument('<query...>', 'words, "a phrase", prefix*, role:user, tool:bash, project:name, file:path')
    .action(
      libraryAction(async (data, { json }, words: string[]) =>
        (await import('./search.ts')).search(data, words.join(' '), json),
      ),
    );
}
