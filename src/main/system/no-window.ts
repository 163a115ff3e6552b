import { dirname, join } from 'node:path';

/** Ends the sentence that says why there is no window. `/coppice` passes on the line that has it. */
export const IN_BROWSER = 'so Coppice is served to your browser instead.';

export interface Obstacle {
  cause: string;
  remedy?: string;
}

const quoted = (path: string): string => `'${path.replaceAll("'", "'\\''")}'`;

/** Why Electron ended at once, from what it printed. */
export function obstacleIn(printed: string, binary: string): Obstacle {
  if (/SUID sandbox helper|No usable sandbox/.test(printed)) {
    const helper = quoted(join(dirname(binary), 'chrome-sandbox'));
    return {
      cause: 'Chromium’s sandbox cannot start where user namespaces are restricted, as on Ubuntu 24.04',
      remedy: `For the window, run this once, and again when Electron is updated: sudo chown root ${helper} && sudo chmod 4755 ${helper}`,
    };
  }
  const library = /error while loading shared libraries: ([^:\s]+)/.exec(printed)?.[1];
  if (library)
    return { cause: `Electron needs ${library}`, remedy: 'For the window, install the package that has it.' };
  return { cause: 'Electron could not start' };
}
