import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { isAbsolute, join, parse, sep } from 'node:path';
import which from 'which';
import { PROFILES } from '../../core/agents/agents.ts';
import { CONTROL, quoteForShell, resumeCommand } from '../../core/export/resume-command.ts';
import { refuse } from '../../core/phrase.ts';
import { asText } from '../../core/session/entry.ts';
import { chosenProgram } from '../agents/installed.ts';
import { expandHome } from '../system/paths.ts';
import type { SessionFile } from '../sessions/session-file.ts';
import type { Store } from '../store/store.ts';

/** What each terminal wants before a command, in the order that they are looked for. Any other gets `-e`. */
const TERMINALS = new Map([
  ['xdg-terminal-exec', []],
  ['x-terminal-emulator', ['-e']],
  ['ptyxis', ['--']],
  ['gnome-terminal', ['--']],
  ['konsole', ['-e']],
  ['xfce4-terminal', ['-x']],
  ['ghostty', ['-e']],
  ['kitty', []],
  ['alacritty', ['-e']],
  ['wezterm', ['start', '--']],
  ['foot', []],
  ['xterm', ['-e']],
  ['wt', []],
]);

/** Merely looking at a `\\host\share` path would make Windows sign in to that host. */
function isLocalFolder(path: string): boolean {
  return isAbsolute(path) && !/^[/\\][/\\?]/.test(path) && !CONTROL.test(path) && existsSync(`${path}${sep}.`);
}

export function commandFor(store: Store, file: SessionFile): string {
  const { agent, cwd } = file.use(({ agent, header }) => ({ agent, cwd: asText(header.cwd) }));
  const { program: name, resumeOption: option } = PROFILES[agent].command;
  const usual = process.platform === 'win32' ? (which.sync(name, { nothrow: true }) ?? `${name}.cmd`) : name;
  const program = chosenProgram(store, agent) ?? usual;
  return resumeCommand(
    { program, option, path: file.path, cwd: isLocalFolder(cwd) ? cwd : undefined },
    process.platform,
  );
}

/** Terminals differ in how they split arguments, so the command goes in a script and they get only its path. */
function scriptFor(command: string, dataDir: string): string {
  const folder = join(dataDir, 'terminal');
  const script = join(folder, `${randomUUID()}.command`);
  // The user's own shell knows where a version manager put Node.
  const run = `"\${SHELL:-/bin/sh}" -l -i -c ${quoteForShell(command)}`;
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeFileSync(script, `#!/bin/sh\nrm -f -- "$0"\n${run} || read -r line\n`, { mode: 0o700 });
  return script;
}

function prefixFor(chosen: string): string[] {
  if (process.platform === 'darwin') return ['open', '-a', chosen || 'Terminal'];
  if (process.platform === 'win32' && !chosen) return ['cmd.exe', '/d', '/c', 'start'];
  const name = chosen || [...TERMINALS.keys()].find((name) => which.sync(name, { nothrow: true }));
  if (!name) refuse('No terminal program was found. Name yours in Settings, or copy the command.');
  return [name.startsWith('~') ? expandHome(name) : name, ...(TERMINALS.get(parse(name).name) ?? ['-e'])];
}

export async function openTerminal(command: string, chosen: string, dataDir: string): Promise<void> {
  const [program, ...flags] = prefixFor(chosen);
  const rest =
    process.platform === 'win32'
      ? ['powershell.exe', '-NoExit', '-EncodedCommand', Buffer.from(command, 'utf16le').toString('base64')]
      : [scriptFor(command, dataDir)];
  const child = spawn(program, [...flags, ...rest], { detached: true, stdio: 'ignore' });
  child.unref();
  await once(child, 'spawn').catch(() =>
    refuse('The terminal {program} could not be started. Check it in Settings.', { program }),
  );
}
