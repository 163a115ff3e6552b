// Loaded into Electron before an app. Prints the time when the window is shown and has painted `PROBE_SELECTOR`.
// Playwright would hold the app back until it has attached, and so hide what a start does before it is ready.
const { once } = require('node:events');
const { app } = require('electron');

// The app is to see the arguments of a plain start.
process.argv.splice(process.argv.indexOf('-r'), 2);

/** Runs in the page. */
async function painted(selector) {
  do await new Promise(requestAnimationFrame);
  while (!document.querySelector(selector)?.checkVisibility({ visibilityProperty: true }));
  await scheduler.postTask(() => {}, { priority: 'user-blocking' });
}

app.once('browser-window-created', async (_event, window) => {
  await once(window.webContents, 'dom-ready');
  await window.webContents.mainFrame.executeJavaScript(`(${painted})(${JSON.stringify(process.env.PROBE_SELECTOR)})`);
  if (!window.isVisible()) await once(window, 'show');
  console.log(performance.timeOrigin + performance.now());
  // What an app caches for its next start, it writes in its first moments.
  setTimeout(() => app.quit(), 1500);
});
