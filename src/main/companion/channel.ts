/**
 * What the app and the companion extension share. Each Pi announces its session in a file, and listens on a socket
 * that only the user can reach. A change goes: `hold`, then `busy` while Pi works, `held`, the append, `release`,
 * and `current` or `behind`. A side that dies closes the socket, which ends the exchange for the other.
 */
import { mkdirSync } from 'node:fs';
import type { Readable, Writable } from 'node:stream';
import { dirname, join } from 'node:path';
import * as v from 'valibot';
import { readSettings } from '../agents/settings.ts';
import { dataDir } from '../system/paths.ts';
import { replaceFile } from '../system/replace-file.ts';

export const Presence = v.object({
  pid: v.number(),
  address: v.string(),
  file: v.string(),
  busy: v.boolean(),
  behind: v.optional(v.boolean()),
});
export type Presence = v.InferOutput<typeof Presence>;

export type ToPi = { type: 'hold' } | { type: 'release'; editorText?: string };
export type FromPi = { type: 'busy' | 'held' | 'current' | 'behind' };

export const presenceDir = (): string => join(dataDir(), 'running');
const optionsFile = (): string => join(dataDir(), 'companion.json');

export function writePrivately(file: string, value: object): void {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  replaceFile(file, [JSON.stringify(value)]);
}

export function compactsAutomatically(): boolean {
  return readSettings(optionsFile()).autoCompact === true;
}

export function setAutoCompact(autoCompact: boolean): void {
  writePrivately(optionsFile(), { autoCompact });
}

export function sendRecord<Value extends object>(stream: Writable, value: Value): void {
  if (stream.writable) stream.write(`${JSON.stringify(value)}\n`);
}

/** The JSON lines of a stream, until it ends or breaks. Unlike `readline` it leaves U+2028 inside a string alone. */
export async function* recordsOf<Value>(stream: Readable): AsyncGenerator<Value, undefined> {
  let held = '';
  try {
    for await (const chunk of stream.setEncoding('utf8') as AsyncIterable<string>) {
      const lines = chunk.split('\n');
      lines[0] = held + lines[0];
      held = lines.pop() as string;
      for (const line of lines) {
        const record = v.safeParse(v.pipe(v.string(), v.parseJson(), v.looseObject({ type: v.string() })), line);
        if (record.success) yield record.output as Value;
      }
    }
  } catch {
    // A stream that broke has ended.
  }
}
