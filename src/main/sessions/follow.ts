import { watch } from 'chokidar';

/** Calls `onChange` after every burst of changes to a file, its replacement and removal included. */
export function followFile(path: string, onChange: () => void): () => Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  const changed = (): void => {
    timer ??= setTimeout(() => {
      timer = undefined;
      onChange();
    }, 10);
  };
  // chokidar drops a `change` that follows another within 50 ms, but passes every `raw` event on. `ready` covers
  // what was written while the watch was being set up.
  const watcher = watch(path, { ignoreInitial: true, persistent: true })
    .on('raw', changed)
    .on('all', changed)
    .on('ready', changed)
    .on('error', changed);
  return () => {
    clearTimeout(timer);
    return watcher.close();
  };
}
