import * as v from 'valibot';
import type { Preview } from '../graph/preview.ts';
import { Count } from '../schemas.ts';
import { call, View } from './define.ts';

const Words = v.pipe(v.string(), v.maxLength(1000));

export const treeCalls = {
  /** With `query`, each line is the place that matches. */
  treePreviews: call({
    view: View,
    entries: v.pipe(v.array(Count), v.maxLength(1000)),
    query: v.optional(Words, ''),
  }).returns<Preview[]>(),
  /** 1 for each entry from position `from` on that has every word of the query. It cancels the search before it. */
  searchTree: call({ view: View, query: Words, from: Count }).returns<Uint8Array>(),
  resumeCommand: call({ view: View }).returns<string>(),
  openTerminal: call({ view: View }).returns<void>(),
  installedPi: call({}).returns<{ path: string; version?: string } | undefined>(),
};
