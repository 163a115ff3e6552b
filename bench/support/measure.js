import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';

const COPPICE = join(import.meta.dirname, '../../bin/coppice.js');

export function median(numbers) {
  const sorted = numbers.toSorted((a, b) => a - b);
  return (sorted[sorted.length >> 1] + sorted[(sorted.length - 1) >> 1]) / 2;
}

/** Gives `{ ms, value }`. */
export async function timed(work) {
  const started = performance.now();
  const value = await work();
  return { ms: performance.now() - started, value };
}

/** The milliseconds of a whole `coppice` command. The doctor ends with 1 when it finds something. */
export function timeCommand(args, env) {
  const options = { env: { ...process.env, ...env }, maxBuffer: Infinity };
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, [COPPICE, ...args], options);
  const ms = performance.now() - started;
  assert.ok(stdout.length > 0 && (status === 0 || args[0] === 'doctor'), String(stderr));
  return ms;
}

/**
 * Calls an export of a module in a new process, so that no run warms the next. Gives what it returns, with the peak
 * memory of that process and its workers as `mb`.
 */
export function inProcess(moduleUrl, name, args = [], env = {}) {
  const source = `
    const result = await (await import(process.argv[1]))[process.argv[2]](...JSON.parse(process.argv[3]));
    console.log(JSON.stringify({ ...result, mb: process.resourceUsage().maxRSS / 1024 }));
    process.exit();`;
  const output = execFileSync(
    process.execPath,
    ['--eval', `(async () => {${source}})()`, String(moduleUrl), name, JSON.stringify(args)],
    { env: { ...process.env, ...env }, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] },
  );
  return JSON.parse(output.trimEnd().split('\n').at(-1));
}
