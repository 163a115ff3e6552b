import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'svelte/compiler';
import { parseAst } from 'vite';
import { ROOT } from './home.js';

/** Which arguments of each function are sentences. */
const SENTENCES_AT = new Map([
  ['t', [0]],
  ['phrase', [0]],
  ['refuse', [0]],
  ['plural', [1, 2]],
]);

/** These speak in a terminal or to a model, in English. */
const UNTRANSLATED = /^src\/(main\/cli|pi-extension)\//;

const literalsOf = (node) =>
  node?.type === 'ConditionalExpression'
    ? [node.consequent, node.alternate].flatMap(literalsOf)
    : [node?.value].filter((value) => typeof value === 'string');

/** Every sentence that the window can show, with a file that holds it. */
export function sentences() {
  const found = new Map();
  for (const file of globSync('src/**/*.{ts,svelte}', { cwd: ROOT }).sort()) {
    if (UNTRANSLATED.test(file.replaceAll('\\', '/')) || file.endsWith('.d.ts')) continue;
    const source = readFileSync(join(ROOT, file), 'utf8');
    const pending = [file.endsWith('.svelte') ? parse(source, { modern: true }) : parseAst(source, { lang: 'ts' })];
    for (const node of pending) {
      const positions = node.type === 'CallExpression' ? (SENTENCES_AT.get(node.callee.name) ?? []) : [];
      for (const text of positions.flatMap((at) => literalsOf(node.arguments[at])))
        if (/\p{L}/u.test(text.replace(/\{\w+\}/g, ''))) found.set(text, file);
      pending.push(...Object.values(node).filter((inner) => typeof inner === 'object' && inner));
    }
  }
  return found;
}
