import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'electron-vite';
import { workerLicenses } from './scripts/worker-licenses.js';

/** electron-vite declares `__dirname` in every chunk that names it, and the `open` package declares its own. */
const renameDirnameInOpen = {
  name: 'rename-dirname-in-open',
  transform: {
    filter: { id: /node_modules\/open\/index\.js$/ },
    handler: (code: string): string => code.replaceAll('__dirname', 'openFolder'),
  },
};

const license = { fileName: 'LICENSES.md' };

// The targets are Electron 33's, the oldest runtime that the app is tested on.
export default defineConfig({
  main: {
    plugins: [renameDirnameInOpen],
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
          'tree-search-worker': 'src/main/search/tree-search-worker.ts',
          'library-worker': 'src/main/live-library/library-worker.ts',
          'listing-worker': 'src/main/library/listing-worker.ts',
          'index-worker': 'src/main/search/index-worker.ts',
        },
        // ws does without these native add-ons when they cannot be loaded.
        external: ['bufferutil', 'utf-8-validate'],
        preserveEntrySignatures: 'allow-extension',
        // As `var`, the constants of the scanner's inner loops could not be folded.
        output: { format: 'es', topLevelVar: false, chunkFileNames: 'chunks/[name]-[hash].js' },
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
    plugins: [svelte({ configFile: false }), workerLicenses.inPage],
    worker: { format: 'es', plugins: () => [workerLicenses.inWorker] },
    build: {
      target: 'chrome130',
      license,
      minify: true,
      assetsInlineLimit: 0,
      chunkSizeWarningLimit: 1000,
      rolldownOptions: { checks: { pluginTimings: false } },
    },
  },
});
