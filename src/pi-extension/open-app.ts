import type { ExtensionAPI, ExtensionContext } from '@earendil-works/pi-coding-agent';
import { spawn, type ChildProcess } from 'node:child_process';
import { existsSync } from 'node:fs';
import type { Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { IN_BROWSER } from '../main/system/no-window.ts';
import { packageFile } from '../main/system/paths.ts';

/** Gives the handler of `/coppice`. A window outlives Pi. With no display the app is a server, which ends with it. */
export function appOpener(pi: ExtensionAPI): (ctx: ExtensionContext) => void {
  const served = ((globalThis as Record<symbol, unknown>)[Symbol.for('coppice.served')] ??= []) as ChildProcess[];
  let isLive = true;
  pi.on('session_shutdown', ({ reason }) => {
    isLive = false;
    if (reason === 'quit') for (const server of served) server.kill();
  });

  return ({ sessionManager, ui }) => {
    const file = sessionManager.getSessionFile();
    if (!file || !existsSync(file))
      return ui.notify('Pi has not saved this session yet. Send a prompt first.', 'warning');
    const tell = (text: string, type: 'info' | 'warning' | 'error'): void => {
      if (isLive) ui.notify(text, type);
    };
    // Pi's standalone build is a Bun program, and runs no other script.
    const node = process.versions.bun ? 'node' : process.execPath;
    const app = spawn(node, [packageFile('bin/coppice.js'), file], { detached: true, windowsHide: true });
    let complaint = '';
    app.stderr.on('data', (chunk) => (complaint = (complaint + chunk).slice(-600)));
    createInterface(app.stderr).on('line', (line) => {
      if (line.includes(IN_BROWSER)) tell(line, 'warning');
    });
    app.on('error', (error) => tell(`Coppice could not start: ${error.message}`, 'error'));
    app.on('close', (code) => {
      if (code && code > 0) tell(`Coppice could not start: ${complaint.trim()}`, 'error');
    });
    createInterface(app.stdout).on('line', (line) => {
      if (!line.startsWith('http://')) return;
      served.push(app);
      tell(`Coppice is at ${line}`, 'info');
    });
    for (const handle of [app, ...([app.stdin, app.stdout, app.stderr] as Socket[])]) handle.unref();
    tell('Opening Coppice…', 'info');
  };
}
