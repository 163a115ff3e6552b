import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

const UNSAFE = ['argument', 'assignment', 'call', 'member-access', 'return'];

export default defineConfig(
  globalIgnores(['out', 'release', 'test-results', 'playwright-report', '.bench']),
  js.configs.recommended,
  ts.configs.strict,
  {
    files: ['src/**/*.ts', 'src/**/*.svelte'],
    extends: [ts.configs.recommendedTypeCheckedOnly],
    languageOptions: { parserOptions: { projectService: true, extraFileExtensions: ['.svelte'] } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      // `async` is also how a function meets a signature that wants a promise.
      '@typescript-eslint/require-await': 'off',
      // The methods of most interfaces here are closures, made to be passed on.
      '@typescript-eslint/unbound-method': 'off',
      'no-sequences': ['error', { allowInParentheses: false }],
    },
  },
  svelte.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { files: ['**/*.svelte', '**/*.svelte.ts'], languageOptions: { parserOptions: { parser: ts.parser } } },
  {
    // ESLint sees whatever comes from another component as `any`. svelte-check knows its type.
    files: ['**/*.svelte'],
    rules: {
      ...Object.fromEntries(UNSAFE.map((use) => [`@typescript-eslint/no-unsafe-${use}`, 'off'])),
      '@typescript-eslint/no-redundant-type-constituents': 'off',
    },
  },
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
    files: ['src/core/**', 'src/main/**'],
    rules: { 'no-restricted-properties': ['error', { property: 'groupBy', message: 'Node 20.18 lacks it.' }] },
  },
  {
    files: ['e2e/**'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector:
            "[arguments.0.value='treeitem']:matches([callee.object.name='page'], [callee.object.property.name='page'])",
          message: 'Name the tree: once a session is open, its title is a row of both the library and the outline.',
        },
      ],
    },
  },
  { files: ['**/*.cjs'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
  { files: ['src/core/**'], rules: { 'no-restricted-globals': ['error', 'process', 'Buffer', 'window', 'document'] } },
);
