import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'electron-vite';
import { resolve } from 'node:path';
import type { Plugin } from 'vite';
import { workerLicenses } from './scripts/worker-licenses.js';

/** Pi and other programs import these as ES modules. */
const IMPORTED = { api: '*', companion: '{ default }', planner: '{ default }', 'model-windows': '{ default }' };

const moduleEntries: Plugin = {
  name: 'module-entries',
  generateBundle() {
    for (const [name, exported] of Object.entries(IMPORTED)) {
      this.emitFile({
        type: 'asset',
        fileName: `${name}.js`,
        source: `export ${exported} from './${name}.cjs';`,
      });
    }
  },
};

const license = { fileName: 'LICENSES.md' };

/** Chromium compiles and caches all of a classic script, but of a module only what runs while it is loaded. */
const classicScript = {
  name: 'classic-script',
  transformIndexHtml: (html: string): string => html.replace('type="module"', 'defer'),
};

// The targets are Electron 33's, the oldest runtime that the app is tested on.
export default defineConfig({
  main: {
    plugins: [moduleEntries],
    build: {
      target: 'node20.18',
      license,
      rolldownOptions: {
        input: {
          electron: 'src/main/electron/main.ts',
          service: 'src/main/electron/service-process.ts',
          cli: 'src/main/cli/main.ts',
          api: 'src/main/api.ts',
          companion: 'src/pi-extension/companion.ts',
          planner: 'src/pi-extension/planner.ts',
          'model-windows': 'src/pi-extension/model-windows.ts',
          'match-worker': 'src/main/compress/match-worker.ts',
          'changes-worker': 'src/main/story/changes-worker.ts',
          'doctor-worker': 'src/main/doctor/doctor-worker.ts',
          'scan-worker': 'src/main/sessions/scan-worker.ts',
          'stretch-worker': 'src/main/sessions/stretch-worker.ts',
          'export-worker': 'src/main/export/export-worker.ts',
          'secrets-worker': 'src/main/carry/secrets-worker.ts',
          'tree-search-worker': 'src/main/search/tree-search-worker.ts',
          'library-worker': 'src/main/live-library/library-worker.ts',
          'listing-worker': 'src/main/library/listing-worker.ts',
          'extract-worker': 'src/main/search/extract-worker.ts',
          'index-worker': 'src/main/search/index-worker.ts',
        },
        // ws does without these native add-ons when they cannot be loaded.
        external: ['bufferutil', 'utf-8-validate'],
        preserveEntrySignatures: 'allow-extension',
        output: {
          // Node loads CommonJS in half the time, which every command and worker waits for.
          format: 'cjs',
          entryFileNames: '[name].cjs',
          chunkFileNames: 'chunks/[name]-[hash].cjs',
          // As `var`, the constants of the scanner's inner loops could not be folded.
          topLevelVar: false,
        },
      },
    },
  },
  preload: {
    build: {
      target: 'node20.18',
      license,
      minify: true,
      rolldownOptions: { input: 'src/preload/index.ts', output: { format: 'cjs', entryFileNames: 'index.cjs' } },
    },
  },
  renderer: {
    plugins: [svelte({ configFile: false }), workerLicenses.inPage, classicScript],
    resolve: { alias: [{ find: /^\.\.\/Icon\.svelte$/, replacement: resolve('src/renderer/ui/Icon.svelte') }] },
    worker: { format: 'es', plugins: () => [workerLicenses.inWorker] },
    build: {
      target: 'chrome130',
      license,
      minify: true,
      assetsInlineLimit: 0,
      chunkSizeWarningLimit: 1500,
      cssCodeSplit: false,
      modulePreload: false,
      rolldownOptions: { checks: { pluginTimings: false }, output: { format: 'iife' } },
    },
  },
});
