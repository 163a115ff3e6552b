const forbid = (name, from, to) => ({ name, severity: 'error', from, to });
const packages = (names) => `(^|node_modules/)(${names})(/|$)`;

export default {
  forbidden: [
    { ...forbid('no-folder-cycle', { path: '^src/' }, { circular: true }), scope: 'folder' },
    // The rule above counts a subfolder as a part of its parent, so it cannot see a cycle between those two.
    forbid(
      'no-import-from-parent-folder',
      { path: '^(src/(?!core/[^/]+/[^/]+$).+)/[^/]+/[^/]+$' },
      { path: '^$1/[^/]+$' },
    ),
    forbid('core-files-are-the-bottom', { path: '^src/core/[^/]+$' }, { path: '^src/core/[^/]+/' }),

    forbid('layers-share-only-core', { path: '^src/(?!pi-extension)([^/]+)/' }, { path: '^src/(?!core/|$1/)' }),
    forbid(
      'extension-shares-only-paths-rules-and-channel',
      { path: '^src/pi-extension/' },
      { path: '^src/(?!core/|pi-extension/|main/system/(paths|keep-rules|no-window)|main/companion/channel)' },
    ),
    forbid('no-node-here', { path: '^src/(core|preload|renderer)/' }, { dependencyTypes: ['core'] }),
    forbid('no-disk-here', { path: '^src/(core|preload|renderer)/' }, { path: packages('better-sqlite3|chokidar') }),
    forbid('no-electron-here', { pathNot: '^src/(main/electron|preload)/' }, { path: packages('electron') }),
    forbid('no-svelte-here', { pathNot: '^src/renderer/' }, { path: packages('svelte') }),
  ],
  options: { doNotFollow: { path: 'node_modules' }, tsPreCompilationDeps: true },
};
