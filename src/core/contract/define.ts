import * as v from 'valibot';

export interface Call<Schema extends v.GenericSchema = v.GenericSchema, Output = unknown> {
  input: Schema;
  /** Carries the type only. */
  output?: Output;
}

/** Declares a call: `call({ session: Handle }).returns<Header>()`. Fields that are not declared are refused. */
export function call<Fields extends v.ObjectEntries>(
  fields: Fields,
): { returns<Output>(): Call<v.StrictObjectSchema<Fields, undefined>, Output> } {
  return { returns: () => ({ input: v.strictObject(fields) }) };
}

export type OutputOf<Declared> = Declared extends Call<v.GenericSchema, infer Output> ? Output : never;

/** What the service must provide for a group of calls. `gone` is aborted when the page that called has gone. */
export type Handlers<Calls extends Record<string, Call>> = {
  [Name in keyof Calls]: (
    input: v.InferOutput<Calls[Name]['input']>,
    gone: AbortSignal,
  ) => OutputOf<Calls[Name]> | Promise<OutputOf<Calls[Name]>>;
};

export const Handle = v.pipe(v.string(), v.regex(/^[0-9a-f]{20}$/));
export const Path = v.pipe(v.string(), v.nonEmpty(), v.maxLength(4096));
/** An entry's place in its file, or -1 for the place before the first entry. */
export const Position = v.pipe(v.number(), v.safeInteger(), v.minValue(-1));

/** A session as the window last saw it. Positions are valid only together with their epoch. */
export const View = v.strictObject({ session: Handle, epoch: v.string() });
export type View = v.InferOutput<typeof View>;
