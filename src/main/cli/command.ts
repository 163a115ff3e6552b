import { Option, type Command } from 'commander';
import { resolve } from 'node:path';
import { AGENTS, type Agent } from '../../core/agents/agents.ts';
import type { DataFolder } from '../workspace/data-folder.ts';
import type { Workspace } from '../workspace/workspace.ts';

/** The options that every command takes, before or after its name. */
export interface CommonOptions {
  json?: boolean;
  sessions?: string[];
  for?: Agent;
}

export function addCommonOptions(program: Command): Command {
  const collect = (folder: string, earlier: string[] = []): string[] => [...earlier, resolve(folder)];
  return program
    .option('--json', 'print JSON')
    .option('--sessions <dir>', 'use this folder instead of the discovered ones (repeatable)', collect)
    .addOption(new Option('--for <agent>', 'the agent that will read the session').choices(AGENTS));
}

/** Makes a command's action. It gets what `open` gives, closed afterwards, then the command's options and arguments. */
function actionWith<Opened extends DataFolder>(open: (options: CommonOptions) => Promise<Opened>) {
  return <Options, Args extends unknown[]>(
    run: (opened: Opened, options: Options & CommonOptions, ...args: Args) => Promise<void>,
  ) =>
    async function (this: Command): Promise<void> {
      const options = this.optsWithGlobals<Options & CommonOptions>();
      const opened = await open(options);
      try {
        await run(opened, options, ...(this.processedArgs as Args));
      } finally {
        await opened.close();
      }
    };
}

const workspaceAction = actionWith<Workspace>(async (options) => {
  const { Workspace } = await import('../workspace/workspace.ts');
  return new Workspace({ roots: options.sessions, agent: options.for });
});

type Run = (workspace: Workspace, options: never, ...args: never[]) => Promise<void>;

/** Runs the function `name` of a module that is loaded only then, so that no command pays for another's code. */
export function action<Name extends string>(
  load: () => Promise<Record<NoInfer<Name>, Run>>,
  name: Name,
): () => Promise<void> {
  return workspaceAction<never, never[]>(async (...given) => (await load())[name](...given));
}

/** A command on the library opens no session, and starts sooner without the code that does. */
export const libraryAction = actionWith<DataFolder>(async (options) => {
  const { DataFolder } = await import('../workspace/data-folder.ts');
  return new DataFolder(options.sessions);
});
