// What this machine has to show a window with.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { chromium } from '@playwright/test';
import which from 'which';

const found = (...names) => names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);

function findElectron() {
  const { stdout } = spawnSync(process.execPath, ['-p', 'require("electron")'], { encoding: 'utf8' });
  return [stdout.trim().split('\n').at(-1)].find(existsSync);
}

export const needsDisplay = process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY;
export const xvfb = needsDisplay && found('xvfb-run');
export const electron = findElectron();
export const browser =
  [chromium.executablePath()].find(existsSync) ?? found('chromium', 'chromium-browser', 'google-chrome');
