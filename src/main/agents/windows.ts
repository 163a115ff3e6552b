import { LRUCache } from 'lru-cache';
import { existsSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { ModelWindows } from '../../core/library/attention.ts';
import { asCount, asText } from '../../core/session/entry.ts';
import type { Store } from '../store/store.ts';
import { dataDir } from '../system/paths.ts';
import { unpackedFile } from '../system/unpacked.ts';
import { ISOLATED, printedBy, programOf } from './installed.ts';
import { catalogModels } from './models.ts';
import { agentDir } from './places.ts';
import { readSettings } from './settings.ts';

/** A launcher stays the same file when the Pi behind it is upgraded. */
const FRESH_MS = 24 * 60 * 60_000;

function catalogOf(packageDir: string): ModelWindows | undefined {
  const windows = catalogModels(packageDir).map(({ provider, id, contextWindow }) => [
    `${asText(provider)}/${asText(id)}`,
    asCount(contextWindow),
  ]);
  return windows.length > 0 ? (Object.fromEntries(windows) as ModelWindows) : undefined;
}

async function askPi(program: string, cwd: string): Promise<ModelWindows | undefined> {
  const extension = unpackedFile('out/main/model-windows.js');
  const args = ['--mode', 'rpc', ...ISOLATED, '--no-extensions', '--extension', extension];
  // Pi starts its extensions before it reads its input, and quits at the end of that.
  const printed = await printedBy(program, args, cwd);
  const line = printed.split('\n').find((record) => record.includes('"coppice-model-windows"'));
  return line ? (JSON.parse((JSON.parse(line) as { statusText: string }).statusText) as ModelWindows) : undefined;
}

interface Question {
  path: string;
  packageDir?: string;
  ownModels: string;
}

/** Pi's catalog is all that it knows unless the user has added models, and reading it spares starting Pi. */
async function findWindows(key: string, { path, packageDir, ownModels }: Question): Promise<ModelWindows> {
  const file = join(dataDir(), 'index', 'models.json');
  const kept = readSettings(file) as { key?: string; time?: number; windows?: ModelWindows };
  if (kept.key === key && kept.windows && Date.now() - asCount(kept.time) < FRESH_MS) return kept.windows;

  const catalog = packageDir ? catalogOf(packageDir) : undefined;
  let windows = catalog ?? kept.windows ?? {};
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    const answer = catalog && !existsSync(ownModels) ? catalog : await askPi(path, dirname(file));
    windows = answer ?? windows;
    if (answer) writeFileSync(file, JSON.stringify({ key, time: Date.now(), windows }), { mode: 0o600 });
  } catch {
    // With no room for the answer, Pi is asked again.
  }
  return windows;
}

const answers = new LRUCache<string, Promise<ModelWindows>, Question>({
  max: 4,
  ttl: 10 * 60_000,
  memoMethod: (key, _, { context }) => findWindows(key, context),
});

/** The window of every model that the user's Pi knows. Its `models.json` is never opened, since it can hold keys. */
export async function modelWindows(store: Store): Promise<ModelWindows> {
  const pi = await programOf(store, 'pi');
  if (!pi) return {};
  const ownModels = join(agentDir('pi'), 'models.json');
  const stamps = [pi.path, ownModels].map((path) => [path, statSync(path, { throwIfNoEntry: false })?.ctimeMs]);
  return answers.memo(JSON.stringify(stamps), { context: { ...pi, ownModels } });
}
