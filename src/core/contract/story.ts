import * as v from 'valibot';
import type { Phrase } from '../phrase.ts';
import { Count } from '../schemas.ts';
import type { Changes } from '../story/changes.ts';
import type { Tale } from '../story/tale.ts';
import { call, Position, View } from './define.ts';

export const storyCalls = {
  title: call({ view: View }).returns<string>(),
  goal: call({ view: View, leaf: Position }).returns<string>(),
  /** The most tokens that the branch's model takes, if that is known. */
  modelWindow: call({ view: View, leaf: Position }).returns<number | undefined>(),
  /** Without `withDeeds` it reads only the few entries that give the words. */
  tales: call({
    view: View,
    withDeeds: v.boolean(),
    stretches: v.pipe(v.array(v.strictObject({ first: Count, last: Count })), v.maxLength(1000)),
  }).returns<(Tale | { failure: Phrase })[]>(),
  changes: call({ view: View, leaf: Position }).returns<Changes>(),
};
