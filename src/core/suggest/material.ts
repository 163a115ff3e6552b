import { groupBy } from '../group.ts';
import type { Atom } from '../context/atoms.ts';
import type { ContextItem } from '../context/context.ts';
import type { ToolResultMessage } from '../session/entry.ts';
import { blocksOf, isUnsent, textOf } from '../session/message.ts';
import { actionsOf, type Action } from '../tools/actions.ts';
import { commandOf, isReplacedText } from '../tools/effects.ts';
import { filesPrintedBy, onlyLooks, programsIn } from '../tools/shell.ts';
import { textsOf, type AddressedText } from '../trim/texts.ts';

/** A message that is sent, with what a plan can take from it. */
export interface Source {
  index: number;
  item: ContextItem;
  /** The position of its atom. */
  atom: number;
  /** How many replies follow it. */
  age: number;
  passages: Passage[];
  /** For a reply, its calls that have a result. */
  calls: Call[];
  /** For a result, its call. */
  call?: Call;
}

export interface Call {
  index: number;
  reply: Source;
  /** Its position in the reply. */
  block: number;
  result: Source;
  actions: Action[];
  /** The files that it shows or changes. */
  files: string[];
  /** Those of its arguments and of its result. */
  passages: Passage[];
}

/** `replaced` is the text that an edit took out of a file, and `fixed` is one that no trim may touch. */
export type PassageKind = 'output' | 'argument' | 'replaced' | 'thinking' | 'prose' | 'extension' | 'fixed';

/** One text of a message. */
export interface Passage extends AddressedText {
  kind: PassageKind;
  source: Source;
  call?: Call;
  lines: string[];
  /** A program's own output, as against text that a call shows from files. */
  isLog: boolean;
}

export interface Material {
  sources: Source[];
  calls: Call[];
  passages: Passage[];
}

function kindOf({ message, block }: ContextItem, type: string | undefined, { argument }: AddressedText): PassageKind {
  if (block) return 'fixed';
  if (message.role === 'toolResult') return 'output';
  if (message.role === 'custom') return 'extension';
  if (message.role !== 'assistant') return 'fixed';
  if (argument) return isReplacedText(argument) ? 'replaced' : 'argument';
  return type === 'thinking' ? 'thinking' : 'prose';
}

function sourceOf(item: ContextItem, index: number, atom: number): Source {
  const { message } = item;
  const source: Source = { index, item, atom, age: 0, passages: [], calls: [] };
  const blocks = blocksOf(message);
  const texts: AddressedText[] =
    blocks.length > 0 ? textsOf(message) : [{ block: 0, text: textOf(message), setting: 'message' }];
  source.passages = texts.map((text) => ({
    ...text,
    kind: blocks.length > 0 ? kindOf(item, blocks[text.block].type, text) : 'fixed',
    source,
    lines: text.text.split('\n'),
    isLog: false,
  }));
  return source;
}

function linkCalls([reply, ...results]: Source[], calls: Call[]): void {
  const resultsById = groupBy(results, ({ item }) => (item.message as ToolResultMessage).toolCallId);
  const argumentsByBlock = groupBy(reply.passages, ({ block }) => block);
  blocksOf(reply.item.message).forEach((part, block) => {
    const result = part.type === 'toolCall' ? resultsById.get(part.id)?.shift() : undefined;
    if (part.type !== 'toolCall' || !result) return;
    const actions = actionsOf(part, result.item.message as ToolResultMessage);
    const files = actions.flatMap((action) => [...action.files, ...filesPrintedBy(commandOf(action.call))]);
    const passages = [...(argumentsByBlock.get(block) ?? []), ...result.passages];
    const call: Call = { index: calls.length, reply, block, result, actions, files, passages };
    for (const passage of passages) passage.call = call;
    const isLog = !programsIn(commandOf(part)).every(onlyLooks);
    for (const passage of result.passages) passage.isLog = isLog;
    result.call = call;
    reply.calls.push(call);
    calls.push(call);
  });
}

export function materialOf(atoms: Atom[]): Material {
  const sources: Source[] = [];
  const calls: Call[] = [];
  atoms.forEach(({ items }, atom) => {
    const own = items
      .filter(({ message }) => !isUnsent(message))
      .map((item, at) => sourceOf(item, sources.length + at, atom));
    for (const source of own) sources.push(source);
    if (own.length > 1 && !own[0].item.block) linkCalls(own, calls);
  });
  let age = 0;
  for (const source of sources.toReversed()) {
    source.age = age;
    if (source.item.message.role === 'assistant') age++;
  }
  return { sources, calls, passages: sources.flatMap(({ passages }) => passages) };
}

/** The last part of a path, by which one file is known whether it is named from the root, the project or a folder. */
export function fileKeyOf(path: string): string {
  return path.split(/[/\\]/).at(-1) ?? path;
}
