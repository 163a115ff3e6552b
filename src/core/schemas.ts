import * as v from 'valibot';

export const EntryId = v.pipe(v.string(), v.maxLength(1000));
export const Count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
