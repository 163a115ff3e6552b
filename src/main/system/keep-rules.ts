/** The rules are in a file of their own, since the extension inside Pi must read them too. */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { refuse } from '../../core/phrase.ts';
import { KeepRules, type KeepRule } from '../../core/suggest/keep-rules.ts';
import { dataDir } from './paths.ts';

const Stored = v.pipe(v.string(), v.parseJson(), v.object({ version: v.literal(1), rules: KeepRules }));

export function keepRulesFile(): string {
  return join(dataDir(), 'keep-rules.json');
}

/** A file that cannot be read is refused, as a suggestion without its rules would take what they keep. */
export function readKeepRules(): KeepRule[] {
  const file = keepRulesFile();
  if (!existsSync(file)) return [];
  const stored = v.safeParse(Stored, new TextDecoder().decode(readFileSync(file)));
  if (stored.success) return stored.output.rules;
  return refuse('The keep rules in {file} cannot be read: {cause}', { file, cause: stored.issues[0].message });
}
