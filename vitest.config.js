import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vitest/config';

const timeouts = { testTimeout: 120_000, hookTimeout: 120_000 };

export default defineConfig({
  test: {
    projects: [
      { test: { name: 'node', include: ['test/**/*.test.js'], exclude: ['test/renderer/**'], ...timeouts } },
      {
        // Svelte compiles for a server, where nothing is reactive, unless it is told otherwise.
        plugins: [svelte({ configFile: false, dynamicCompileOptions: () => ({ generate: 'client' }) })],
        ssr: { resolve: { conditions: ['browser', 'node'] } },
        test: { name: 'renderer', include: ['test/renderer/*.test.js'], ...timeouts },
      },
    ],
  },
});
