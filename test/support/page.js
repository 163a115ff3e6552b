import { afterEach, vi } from 'vitest';
import { ServiceClient } from '../../src/core/contract/client.ts';
import { phrase } from '../../src/core/phrase.ts';
import { useService } from './service.js';

/** Like `useService`. `app.page()` gives the state of a new page, connected to the real service as a window is. */
export function usePages() {
  const app = useService();
  const pages = [];
  afterEach(() => pages.splice(0).forEach((page) => page.cut()));

  app.page = async () => {
    vi.resetModules();
    const modules = await Promise.all([
      import('../../src/renderer/state/backend.ts'),
      import('../../src/renderer/state/navigation.svelte.ts'),
      import('../../src/renderer/state/preferences.svelte.ts'),
      import('../../src/renderer/state/toasts.svelte.ts'),
      import('../../src/renderer/draft/draft-editor.svelte.ts'),
      import('../../src/renderer/library/library.svelte.ts'),
    ]);
    const page = Object.assign({}, ...modules);
    /** While it is false, the service's answers do not arrive. */
    page.hears = true;

    const open = async (onClose) => {
      let [toPage, toService] = [];
      const later = (deliver) => (message) => setImmediate(deliver, structuredClone(message));
      const remove = app.clients.add(app.service, {
        post: later((message) => page.hears && toPage(message)),
        listen: (listener) => (toService = listener),
      });
      page.cut = () => {
        remove();
        page.hears = false;
      };
      page.reconnect = () => {
        remove();
        page.hears = true;
        onClose();
      };
      return { post: later((message) => toService(message)), listen: (listener) => (toPage = listener) };
    };
    await page.connect(new ServiceClient(open, phrase('Cut')).bridge);
    page.open = async (file) => {
      const session = await page.navigation.open(app.service.workspace.handles.grantFile(file));
      await session.draftsLoaded;
      return { session, editor: page.DraftEditor.of(session) };
    };
    pages.push(page);
    return page;
  };
  return app;
}
