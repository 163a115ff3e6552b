/** Tells Coppice the window of each model that Pi knows. Nothing else leaves Pi: a model's record can hold a key. */
import type { ExtensionAPI } from '@earendil-works/pi-coding-agent';

export default function modelWindows(pi: ExtensionAPI): void {
  pi.on('session_start', (_, { modelRegistry, ui }) => {
    const windows = modelRegistry
      .getAll()
      .map(({ provider, id, contextWindow }) => [`${provider}/${id}`, contextWindow]);
    ui.setStatus('coppice-model-windows', JSON.stringify(Object.fromEntries(windows)));
  });
}
