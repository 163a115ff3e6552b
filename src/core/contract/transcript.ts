import * as v from 'valibot';
import type { Phrase } from '../phrase.ts';
import type { Omissions } from '../transcript/omissions.ts';
import { call, Count, Position, View } from './define.ts';

/** An entry as JSON, since crossing to the window costs by the object. With neither field, it is too large to clip. */
export interface EntryText {
  json?: string;
  failure?: Phrase;
}

export const BODIES_PER_CALL = 200;

export const transcriptCalls = {
  /** Unless `whole`, each string is cut at `CLIP_CHARS`. */
  bodies: call({
    view: View,
    entries: v.pipe(v.array(Count), v.maxLength(BODIES_PER_CALL)),
    whole: v.boolean(),
  }).returns<EntryText[]>(),
  omissions: call({ view: View, leaf: Position }).returns<Omissions>(),
};
