import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Socket } from 'node:net';
import { finished } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { launchFor, type Launch } from '../service/host.ts';
import { packageFile } from '../system/paths.ts';
import { Handles } from '../sessions/handles.ts';
import { IN_BROWSER, obstacleIn, type Obstacle } from '../system/no-window.ts';

export interface LaunchOptions {
  web?: boolean;
  port: number;
  open: boolean;
  sessions?: string[];
}

/** An Electron that fails within this time never showed a window. */
const STARTING_MS = 5000;
/** Electron's helpers can keep its output open after it has ended. */
const LAST_WORDS_MS = 500;
const KEPT_CHARS = 8000;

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
async function runWindow({ roots = [], file }: Launch): Promise<Obstacle | undefined> {
  if (!hasDisplay()) return { cause: 'There is no display' };
  const binary = electronBinary();
  if (!binary) return { cause: 'There is no Electron binary' };

  // Chromium refuses to start its process sandbox as root.
  const asRoot = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  if (asRoot.length > 0) console.error('Chromium has no sandbox for root. Run Coppice as another user to have one.');
  const args = [...asRoot, packageFile('.'), ...roots.map((root) => `--sessions=${root}`), ...(file ? [file] : [])];
  const started = Date.now();
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
  const child = spawn(binary, args, { stdio: ['inherit', 'inherit', 'pipe'], env });
  let printed = '';
  // The window outlives a Pi that was reading this.
  process.stderr.on('error', () => {});
  (child.stderr as Socket).unref().on('data', (chunk: Buffer) => {
    if (printed.length < KEPT_CHARS) printed += String(chunk);
    process.stderr.write(chunk);
  });
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.once(signal, () => child.kill(signal));
  const [code] = (await once(child, 'exit')) as [number | null];
  if (code !== 0 && !child.killed && Date.now() - started < STARTING_MS) {
    await Promise.race([finished(child.stderr), sleep(LAST_WORDS_MS)]);
    return obstacleIn(printed, binary);
  }
  process.exitCode = code ?? 0;
  return undefined;
}

export async function launch(target: string | undefined, options: LaunchOptions): Promise<void> {
  const request = launchFor(target, options.sessions);
  if (request.file) new Handles().grantFile(request.file);
  if (!options.web) {
    const obstacle = await runWindow(request);
    if (!obstacle) return;
    console.error(`${obstacle.cause}, ${IN_BROWSER} ${obstacle.remedy ?? ''}`.trim());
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
