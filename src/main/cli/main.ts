import { Command, InvalidArgumentError } from 'commander';
import { existsSync } from 'node:fs';
import manifest from '../../../package.json' with { type: 'json' };
import { format, reasonOf, Refusal } from '../../core/phrase.ts';
import { addChangeCommands } from './change-commands.ts';
import { addCommonOptions } from './command.ts';
import type { LaunchOptions } from './launch.ts';
import { addLibraryCommands } from './library-commands.ts';
import { note } from './output.ts';
import { addSessionCommands } from './session-commands.ts';

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535) throw new InvalidArgumentError('Use a number from 0 to 65535.');
  return Number(text);
}

const program = addCommonOptions(new Command('coppice'))
  .description(manifest.description)
  .version(manifest.version)
  .configureHelp({ showGlobalOptions: true })
  .helpCommand(true)
  .argument('[file-or-dir]', 'a session to open, or a folder of sessions')
  .option('--web', 'serve the app on 127.0.0.1 instead of opening a window')
  .option('--port <n>', 'the port for --web; 0 picks a free one', parsePort, 0)
  .option('--no-open', 'with --web, do not open a browser')
  .action(async (target: string | undefined, options: LaunchOptions) => {
    if (target && /^[a-z]+$/.test(target) && !existsSync(target)) {
      program.error(`coppice: ${target} is not a command, a file or a folder. Run coppice --help.`);
    }
    if (program.args.length > 1) program.error('coppice: Open one file or folder at a time.');
    await (await import('./launch.ts')).launch(target, options);
  });

addLibraryCommands(program);
addSessionCommands(program);
addChangeCommands(program);
// Set last, so that no command inherits it: a misspelt command is then named, whatever follows it.
program.allowExcessArguments();

// A reader such as `head` may stop early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));

program.parseAsync().catch((error: unknown) => {
  note(`coppice: ${format(reasonOf(error))}`);
  if (error instanceof Refusal && error.code === 'unfinished') {
    note('Run coppice doctor FILE --finish, or coppice doctor FILE --undo.');
  }
  if (error instanceof Refusal && error.code === 'left-behind') note('Run coppice doctor FILE --reapply.');
  if (error instanceof Refusal && error.code === 'version-1')
    note('Run coppice upgrade FILE. The same plan fits the copy that it prints.');
  process.exitCode = 1;
});
