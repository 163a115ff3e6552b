import * as v from 'valibot';
import { call, Path } from './define.ts';

export const Settings = v.object({
  theme: v.fallback(v.picklist(['system', 'light', 'dark']), 'system'),
  language: v.fallback(v.picklist(['system', 'en', 'zh']), 'system'),
  /** The terminal program to open Pi in. Empty means the platform's usual one. */
  terminal: v.fallback(v.string(), ''),
  /** Empty means that Pi is searched for. */
  piPath: v.fallback(v.string(), ''),
});
export type Settings = v.InferOutput<typeof Settings>;

export interface Startup {
  host: 'electron' | 'web';
  platform: string;
  version: string;
  home: string;
  settings: Settings;
  /** What `remember` was given in earlier runs. */
  memory: Record<string, unknown>;
  /** The session named on the command line. */
  session?: string;
}

export const appCalls = {
  startup: call({}).returns<Startup>(),
  saveSettings: call({ settings: Settings }).returns<void>(),
  /** Gives a typed path as it is to be saved, and refuses one that is not Pi's. */
  checkPiPath: call({ typed: Path }).returns<string>(),
  /** Keeps a piece of the window's state, such as pane sizes or the place being read, as JSON. */
  remember: call({
    key: v.pipe(v.string(), v.maxLength(100)),
    json: v.pipe(v.string(), v.maxLength(1e6), v.parseJson()),
  }).returns<void>(),
  copyText: call({ text: v.string() }).returns<void>(),
  /** Opens a web link in the user's browser. */
  openLink: call({ url: v.pipe(v.string(), v.url(), v.regex(/^https?:\/\//i)) }).returns<void>(),
};
