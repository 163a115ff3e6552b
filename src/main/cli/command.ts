import { Option, type Command } from 'commander';
import { resolve } from 'node:path';
import { AGENTS, type Agent } from '../../core/agents/agents.ts';
import { Workspace } from '../workspace/workspace.ts';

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

/** Makes a command's action. It gets a workspace, closed afterwards, then the command's options and arguments. */
export function action<Options, Args extends unknown[]>(
  run: (workspace: Workspace, options: Options & CommonOptions, ...args: Args) => Promise<void>,
): (this: Command) => Promise<void> {
  return async function () {
    const options = this.optsWithGlobals<Options & CommonOptions>();
    const workspace = new Workspace({ roots: options.sessions, agent: options.for });
    try {
      await run(workspace, options, ...(this.processedArgs as Args));
    } finally {
      await workspace.close();
    }
  };
}
