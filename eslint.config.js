import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

const layer = (name) => ({ regex: `(^|/)${name}/`, message: `This folder may not depend on src/${name}.` });
const node = { regex: '^(node:|better-sqlite3$|chokidar$)', message: 'Only src/main touches the machine.' };
const electron = { regex: '^electron$', message: 'Only src/main/electron and src/preload use Electron.' };
const framework = { regex: '^svelte', message: 'Only src/renderer uses Svelte.' };
const forbid = (files, ...patterns) => ({ files, rules: { 'no-restricted-imports': ['error', { patterns }] } });

export default defineConfig(
  globalIgnores(['out', 'release', 'test-results', 'playwright-report', '.bench']),
  js.configs.recommended,
  ts.configs.strict,
  svelte.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { files: ['**/*.svelte', '**/*.svelte.ts'], languageOptions: { parserOptions: { parser: ts.parser } } },
  {
    rules: {
      eqeqeq: ['error', 'smart'],
      '@typescript-eslint/no-invalid-void-type': 'off',
      // Derived maps and sets are replaced whole, never changed.
      'svelte/prefer-svelte-reactivity': 'off',
      '@typescript-eslint/no-empty-object-type': ['error', { allowInterfaces: 'with-single-extends' }],
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
    },
  },
  {
    files: ['src/**/*.ts', 'src/**/*.svelte'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  forbid(['src/core/**'], node, electron, framework, layer('main'), layer('renderer'), layer('pi-extension')),
  { files: ['src/core/**'], rules: { 'no-restricted-globals': ['error', 'process', 'Buffer', 'window', 'document'] } },
  forbid(['src/main/**'], electron, framework, layer('renderer')),
  forbid(['src/main/electron/**'], framework, layer('renderer')),
  forbid(['src/preload/**'], node, layer('main'), layer('renderer')),
  forbid(['src/renderer/**'], node, electron, layer('main'), layer('preload')),
  forbid(['src/pi-extension/**'], electron, framework, layer('renderer'), {
    regex: '(^|/)main/(?!paths|companion/channel)',
    message: 'Of src/main, an extension shares only the paths and the channel.',
  }),
);
