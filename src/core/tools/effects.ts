import { asText, isRecord, type ToolCall } from '../session/entry.ts';

/** What a tool does. One that `reports` hands a task to another agent and returns what that agent found. */
export type Effect = 'reads' | 'searches' | 'changes' | 'runs' | 'asks' | 'reports' | 'unknown';

type Call = Pick<ToolCall, 'name' | 'arguments'>;

interface KindOfTool {
  effect: Effect;
  /** Matches a name in lower case, with `_` between its words and without its server's prefix. */
  name: RegExp;
  /** Arguments that only such a tool takes, for one whose name says nothing. */
  takes?: RegExp;
}

const REPLACED_TEXT = /^old_?(text|string|str)$/i;

/** The first match counts. */
const TOOLS: KindOfTool[] = [
  {
    effect: 'asks',
    name: /^(ask|questions?|questionnaire|interview|clarify|confirm|elicit)$|(^|_)(ask|prompt)_(user|human|followup|questions?)|(^|_)(user|human)_(input|question|feedback|choice)/,
  },
  {
    effect: 'reports',
    name: /^(task|agent|oracle|delegate|handoff)$|(^|_)sub_?agents?(_|$)|^(spawn|run|dispatch|wait|delegate)_(agent|task)s?$|^(agent|task)_(output|result)$/,
    takes: /^(agent|subagent|subagent_type)$/,
  },
  {
    effect: 'changes',
    name: /^(write|edit|multi_?edit|patch|apply_(patch|diff)|str_replace|search_replace|(ast|notebook|hashline)_edit)$|^(write|edit|create|delete|patch|replace_in|write_to)_file$/,
    takes: new RegExp(`${REPLACED_TEXT.source}|^(file_text|edits)$`, 'i'),
  },
  { effect: 'reads', name: /^(read|view|cat|skill|(read|view|open)_(text_)?files?|(load|read|use)_skill)$/ },
  { effect: 'searches', name: /^(grep|rg|find|glob|ls|search|ast_grep|list_(dir|directory|files))$|_search$|^search_/ },
  {
    effect: 'runs',
    name: /^(bash|sh|shell|powershell|exec|terminal|ssh)$|(^|_)(shell|bash)$|^(run|exec|execute|shell)_(\w+_)?(command|cmd)$/,
    takes: /^(command|cmd)$/,
  },
];

function plainName(name: string): string {
  const own = name.split(/__|[.:/]/).at(-1) ?? name;
  return own
    .replace(/(?<=[a-z])(?=[A-Z])/g, '_')
    .replaceAll('-', '_')
    .toLowerCase();
}

/** A stored call can have anything as its arguments. */
export function argumentsOf(call: Call): Record<string, unknown> {
  return isRecord(call.arguments) ? call.arguments : {};
}

export function effectOf(call: Call): Effect {
  const name = plainName(call.name);
  const input = argumentsOf(call);
  // Anthropic's editor is one tool for both jobs.
  if (name.startsWith('str_replace_')) return input.command === 'view' ? 'reads' : 'changes';
  const keys = Object.keys(input);
  const kind =
    TOOLS.find((tool) => tool.name.test(name)) ?? TOOLS.find(({ takes }) => keys.some((key) => takes?.test(key)));
  return kind?.effect ?? 'unknown';
}

/** The command line of a call that runs one, or ''. */
export function commandOf(call: Call): string {
  if (effectOf(call) !== 'runs') return '';
  const { command, cmd } = argumentsOf(call);
  return Array.isArray(command) ? command.join(' ') : asText(command) || asText(cmd);
}

/** The whole text of the file that a call writes, or ''. */
export function writtenBy(call: Call): string {
  const { content, file_text } = argumentsOf(call);
  return effectOf(call) === 'changes' ? asText(content) || asText(file_text) : '';
}

export interface Replacement {
  before: string;
  after: string;
}

/** The passages that a call replaces in a file. */
export function replacementsOf(call: Call): Replacement[] {
  if (effectOf(call) !== 'changes') return [];
  const input = argumentsOf(call);
  const edits: unknown[] = Array.isArray(input.edits) ? input.edits : [input];
  return edits
    .filter(isRecord)
    .map((edit) => ({
      before: asText(edit.oldText ?? edit.old_text ?? edit.old_string ?? edit.old_str),
      after: asText(edit.newText ?? edit.new_text ?? edit.new_string ?? edit.new_str),
    }))
    .filter(({ before, after }) => before || after);
}

/** Whether the argument at these keys is the text that an edit takes out of a file. */
export function isReplacedText(keys: (string | number)[]): boolean {
  return REPLACED_TEXT.test(String(keys.at(-1)));
}

export function loadsSkill(call: Call): boolean {
  return effectOf(call) === 'reads' && plainName(call.name).endsWith('skill');
}

/** The line that starts a file's part of a patch, in Codex's, git's and oh-my-pi's formats. */
const PATCHED_FILE = /^(?:\*\*\* (?:Add|Update|Delete) File: |\*\*\* Move to: |\+\+\+ b\/|§)(.+)$/gm;

function patchOf(call: Call): string {
  const { input, patch, diff } = argumentsOf(call);
  return asText(input ?? patch ?? diff);
}

/** The part of a call's patch that is about one file, or ''. A patch that names no file is all about that one. */
export function patchFor(call: Call, file: string): string {
  const [start, ...parts] = patchOf(call).split(PATCHED_FILE);
  return parts.length === 0 ? start : parts.filter((_, at) => at % 2 === 1 && parts[at - 1].trim() === file).join('');
}

/** The files that a call reads or changes, as it names them. What a command does to files is not known. */
export function filesOf(call: Call): string[] {
  const effect = effectOf(call);
  if (effect !== 'reads' && effect !== 'changes') return [];
  const { path, file_path, filePath, file, paths } = argumentsOf(call);
  const named = [path, file_path, filePath, file, paths].flat().map(asText).filter(Boolean);
  // oh-my-pi takes a range of lines after the name.
  if (effect === 'reads') return named.map((name) => name.replace(/(:(raw|\d+([-+]\d*)?(,\d+([-+]\d*)?)*))+$/, ''));
  if (named.length > 0) return named;
  const patched = patchOf(call).matchAll(PATCHED_FILE);
  return [...new Set([...patched].map(([, name]) => name.trim()))];
}
