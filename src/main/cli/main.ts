import { Command, InvalidArgumentError } from 'commander';
import manifest from '../../../package.json' with { type: 'json' };
import { format, reasonOf, Refusal } from '../../core/phrase.ts';
import { addChangeCommands } from './change-commands.ts';
import { addCommonOptions } from './command.ts';
import type { LaunchOptions } from './launch.ts';
import { addLibraryCommands } from './library.ts';
import { note } from './output.ts';
import { addSessionCommands } from './session.ts';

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
  .action(async (target: string | undefined, options: LaunchOptions) =>
    (await import('./launch.ts')).launch(target, options),
  );

addLibraryCommands(program);
addSessionCommands(program);
addChangeCommands(program);

// A reader such as `head` may stop early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));

program.parseAsync().catch((error: unknown) => {
  note(`coppice: ${format(reasonOf(error))}`);
  if (error instanceof Refusal && error.code === 'unfinished') {
    note('Run coppice doctor FILE --finish, or coppice doctor FILE --undo.');
  }
  if (error instanceof Refusal && error.code === 'left-behind') note('Run coppice doctor FILE --reapply.');
  process.exitCode = 1;
});
