import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';

import { launchFor, type Launch } from '../service/host.ts';
import { packageFile } from '../system/paths.ts';
import { Handles } from '../sessions/handles.ts';

export interface LaunchOptions {
  web?: boolean;
  port: number;
  open: boolean;
  sessions?: string[];
}

/** An Electron that fails within this time never showed a window. */
const STARTING_MS = 5000;

function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

function electronBinary(): string | undefined {
  try {
    // The package downloads its binary on first use, and throws if it cannot.
    const binary = createRequire(import.meta.url)('electron') as string;
    return existsSync(binary) ? binary : undefined;
  } catch {
    return undefined;
  }
}

/** Runs the window to its end, or says why there is none. */
async function runWindow({ roots = [], file }: Launch): Promise<string | undefined> {
  if (!hasDisplay()) return 'There is no display';
  const binary = electronBinary();
  if (!binary) return 'There is no Electron binary';

  // Chromium refuses to start its process sandbox as root.
  const asRoot = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const args = [...asRoot, packageFile('.'), ...roots.map((root) => `--sessions=${root}`), ...(file ? [file] : [])];
  const started = Date.now();
  const child = spawn(binary, args, { stdio: 'inherit', env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined } });
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.once(signal, () => child.kill(signal));
  const [code] = (await once(child, 'exit')) as [number | null];
  if (code !== 0 && !child.killed && Date.now() - started < STARTING_MS) return 'Electron could not start';
  process.exitCode = code ?? 0;
  return undefined;
}

export async function launch(target: string | undefined, options: LaunchOptions): Promise<void> {
  const request = launchFor(target, options.sessions);
  if (request.file) new Handles().grantFile(request.file);
  if (!options.web) {
    const obstacle = await runWindow(request);
    if (!obstacle) return;
    console.error(`${obstacle}, so Coppice is served to your browser instead.`);
  }
  const { serveWeb } = await import('../web/server.ts');
  const host = await serveWeb(request, options.port);
  console.log(host.url);
  for (const signal of ['SIGINT', 'SIGTERM'] as const)
    process.once(signal, () => void host.close().then(() => process.exit()));
  if (!options.open || !hasDisplay()) return;

  const { openBrowser } = await import('../web/open-browser.ts');
  await openBrowser(host.url).catch(() => console.error('Open that address in a browser.'));
}
