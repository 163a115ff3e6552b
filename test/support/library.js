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

/** A database's journal may go between being listed and being read. */
function holds(path, text) {
  try {
    return readFileSync(path).includes(text);
  } catch (error) {
    if (error.code === 'ENOENT') return false;
    throw error;
  }
}

/** The files under a folder that hold a text. */
export function filesHolding(folder, text) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((file) => file.isFile() && holds(join(file.parentPath, file.name), text))
    .map(({ name }) => name);
}
