import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from './script.js';

/** A session with one prompt. */
export function asking(prompt, header) {
  const script = new Script(header);
  script.user(prompt);
  return script;
}

export function usage(input, total) {
  return { usage: { input, output: 0, cacheRead: 0, cacheWrite: 0, cost: { total } } };
}

/** The files under a folder that hold a text. */
export function filesHolding(folder, text) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((file) => file.isFile() && readFileSync(join(file.parentPath, file.name)).includes(text))
    .map(({ name }) => name);
}
