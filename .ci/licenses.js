import assert from 'node:assert/strict';
import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The fonts, and a library from each bundle. */
const BUNDLED = ['@fontsource-variable/inter', '@fontsource-variable/jetbrains-mono', 'svelte', 'shiki', 'commander'];

export function assertLicenses(folder) {
  const notices = globSync(join(folder, '*', '*LICENSES.md')).map((file) => readFileSync(file, 'utf8'));
  const sections = notices.join('\n').split(/^## (?=\S+ - \d)/m);
  for (const name of BUNDLED) {
    assert.match(sections.find((section) => section.startsWith(`${name} - `)) ?? '', /Permission is hereby/, name);
  }
}
