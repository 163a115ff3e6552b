import * as v from 'valibot';
import { Summary, Title } from '../change/change.ts';

const described = (schema: v.GenericSchema<string>, text: string): v.GenericSchema<string> =>
  v.pipe(schema, v.description(text));
const Ref = described(v.string(), 'An atom ref, such as a0007.');
const Page = v.optional(v.pipe(v.number(), v.integer(), v.minValue(1)));
const Words = v.pipe(v.string(), v.minLength(1), v.maxLength(4000));

/** All that the planner can do. None of these reaches a file, a shell or a commit. */
export const TOOLS = {
  inspect: {
    description: 'List the atoms in order, one line each: ref, kind, tokens, standing and a preview.',
    input: v.strictObject({ page: Page }),
  },
  locate: {
    description: 'Find the atoms that hold a text, whatever its case, or that call a tool.',
    input: v.strictObject({ text: v.optional(v.string()), tool: v.optional(v.string()), page: Page }),
  },
  read: {
    description: 'Read the atoms from start to end in full, a page at a time.',
    input: v.strictObject({ start: Ref, end: v.optional(Ref), page: Page }),
  },
  plan: {
    description:
      'Show the draft, or change one of its ranges. add takes start, end, summary and topic. ' +
      'update and remove take range; update also takes whatever changes.',
    input: v.strictObject({
      op: v.picklist(['show', 'add', 'update', 'remove']),
      range: v.optional(described(v.string(), 'The ref of any atom in the range.')),
      start: v.optional(Ref),
      end: v.optional(Ref),
      topic: v.optional(Title),
      summary: v.optional(Summary),
      page: Page,
    }),
  },
  deletion: {
    description: 'Mark atoms to leave the context with no summary, or unmark them. Give the user a reason.',
    input: v.strictObject({
      op: v.picklist(['add', 'remove']),
      refs: v.pipe(v.array(Ref), v.minLength(1)),
      reason: v.optional(Title),
    }),
  },
  recall: {
    description: 'Read the originals of a block that is already compressed, or search or list those blocks.',
    input: v.strictObject({ block: v.optional(v.string()), query: v.optional(v.string()), page: Page }),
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
  /** How much text a result may hold, given the model's window. */
  pageChars: number;
}
export interface RelayedResult {
  text: string;
  isError?: boolean;
}
