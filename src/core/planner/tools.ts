import * as v from 'valibot';
import { Summary, Title } from '../change/change.ts';
import type { Bounds } from '../change/ranges.ts';

const described = (schema: v.GenericSchema<string>, text: string): v.GenericSchema<string> =>
  v.pipe(schema, v.description(text));
const Ref = v.string();
const Refs = v.array(described(v.string(), 'a0007 or a0007-a0012'));
const Page = v.optional(v.pipe(v.number(), v.integer(), v.minValue(1)));
const Words = v.pipe(v.string(), v.minLength(1), v.maxLength(4000));

/** All that the planner can do. None of these reaches a file, a shell or a commit. */
export const TOOLS = {
  inspect: {
    description: 'List the atoms from start to end, a line each. With no start, give the outline, as it is now.',
    input: v.strictObject({ start: v.optional(Ref), end: v.optional(Ref), page: Page }),
  },
  locate: {
    description: 'Find the atoms that hold a text, cut or not, or that call a tool.',
    input: v.strictObject({ text: v.optional(v.string()), tool: v.optional(v.string()), page: Page }),
  },
  read: {
    description:
      'Read the atoms from start to end. What was said is whole; calls and output are trimmed and thinking is left ' +
      'out, unless full is true.',
    input: v.strictObject({ start: Ref, end: v.optional(Ref), full: v.optional(v.boolean()), page: Page }),
  },
  suggest: {
    description:
      'Make the suggestion anew, to leave percent of the messages (to reclaim 30%, give 70; 100 clears it). ' +
      'next is the coming work, and whole names atoms to protect from now on. Your own changes stay.',
    input: v.strictObject({
      percent: v.pipe(v.number(), v.minValue(0), v.maxValue(100)),
      next: v.optional(Title),
      whole: v.optional(Refs),
    }),
  },
  plan: {
    description:
      'Show the draft, or change a range. add takes start, end, topic and summary, and replaces what was suggested ' +
      'there. update and remove take range, any ref in it. update takes what changes, or append to add to the summary. ' +
      "Of the user's own range you can only write the summary.",
    input: v.strictObject({
      op: v.picklist(['show', 'add', 'update', 'remove']),
      range: v.optional(Ref),
      start: v.optional(Ref),
      end: v.optional(Ref),
      topic: v.optional(Title),
      summary: v.optional(Summary),
      append: v.optional(Summary),
      page: Page,
    }),
  },
  trim: {
    description:
      'Cut the output and long arguments of atoms down to the lines that hold a text in keep. ' +
      "The user's answers, rules and open failures always stay.",
    input: v.strictObject({
      refs: v.pipe(Refs, v.minLength(1)),
      keep: v.optional(v.array(Words)),
      reason: v.pipe(Title, v.minLength(1)),
    }),
  },
  deletion: {
    description: 'Mark atoms to go with no summary, with a reason, or unmark them.',
    input: v.strictObject({
      op: v.picklist(['add', 'remove']),
      refs: v.pipe(Refs, v.minLength(1)),
      reason: v.optional(Title),
    }),
  },
  recall: {
    description: 'Read what earlier commits took out, by block or entry, or search it.',
    input: v.strictObject({
      block: v.optional(v.string()),
      entry: v.optional(v.string()),
      query: v.optional(v.string()),
      page: Page,
    }),
  },
  ask: {
    description:
      'Ask the user one question and wait. choice takes options. ranges takes candidates, for the user to tick; ' +
      'the answer adds nothing to the draft.',
    input: v.strictObject({
      kind: v.picklist(['choice', 'confirm', 'text', 'ranges']),
      question: Words,
      options: v.optional(v.pipe(v.array(Words), v.maxLength(20))),
      candidates: v.optional(
        v.pipe(
          v.array(
            v.strictObject({
              start: Ref,
              end: Ref,
              topic: Title,
              reason: v.optional(described(Words, 'What its summary would carry.')),
            }),
          ),
          v.maxLength(100),
        ),
      ),
    }),
  },
};
export type ToolName = keyof typeof TOOLS;
export type ToolInput<Name extends ToolName> = v.InferOutput<(typeof TOOLS)[Name]['input']>;

/** The title of the dialog request in which Pi hands a tool call to the app, and the name of the extension's command. */
export const RELAY = 'coppice-planner';

export interface Relayed {
  name: string;
  input: unknown;
}
export interface RelayedResult {
  text: string;
  isError?: boolean;
  settled?: Bounds;
}
