import type { Atom } from '../context/atoms.ts';
import type { ContextItem } from '../context/context.ts';
import type { Message, ToolCall, ToolResultMessage } from '../session/entry.ts';
import { blocksOf, fromProject, isUnsent, oneLine, subjectOf, textOf } from '../session/message.ts';
import { materialOf, type Call } from '../suggest/material.ts';
import { answerIn } from '../tools/actions.ts';
import type { DraftedContext } from './drafted-context.ts';
import { renderMessage } from './reading.ts';
import type { Remains } from './remains.ts';

const SUBJECT_CHARS = 80;

/** What the user said through the calls of an atom. */
export function answersIn(atom: Atom): { question: string; answer: string }[] {
  return materialOf([atom]).calls.flatMap(({ actions }) => {
    const answer = answerIn(actions).trim();
    return answer ? { question: subjectOf(actions[0].call), answer } : [];
  });
}

function callText({ actions, result }: Call, left: ToolCall | undefined, remains: Remains, cwd: unknown): string {
  const [{ call, outcome }] = actions;
  const answer = answerIn(actions);
  if (answer) return `[${call.name}] ${JSON.stringify(call.arguments)}\n[user, answering that] ${answer}`;
  const heading = `[${call.name}${outcome === 'failed' ? ', failed' : ''}]`;
  const output = remains(result.item) as ToolResultMessage | undefined;
  if (!left || !output) return `${heading} ${oneLine(fromProject(subjectOf(call), cwd), SUBJECT_CHARS)} [… cut]`;
  const images = blocksOf(output).filter(({ type }) => type === 'image');
  return [`${heading} ${JSON.stringify(left.arguments)}`, textOf(output), ...images.map(() => '(image)')].join('\n');
}

/** A page of atom texts, less those of the atoms whose positions `goes` accepts. */
export function withoutAtoms(page: string, goes: (position: number) => boolean): string {
  const texts = page.split(/^(?=a\d{4,} \[|\[Page \d+ of )/m);
  const left = texts.filter((text) => !goes(Number(/^a(\d+) \[/.exec(text)?.[1]) - 1));
  return left.length === texts.length ? page : `(What you have summarised is left out.)\n${left.join('')}`;
}

/** An atom for the planner to read. With a `view` it is trimmed and has no thinking, but what was said is whole. */
export function atomText({ context }: DraftedContext, atom: Atom, view?: Remains): string {
  const remains = view ?? (({ message }: ContextItem): Message => message);
  const [head] = atom.items;
  const { message } = head;
  if (isUnsent(message)) return `${atom.ref} [a failed reply, which is not sent]`;
  const { calls } = materialOf([atom]);
  if (message.role !== 'assistant' || head.block) return `${atom.ref} ${renderMessage(remains(head) ?? message)}`;

  const left = remains(head);
  const leftCalls = (left ? blocksOf(left) : []).filter((block) => block.type === 'toolCall');
  const callAt = new Map(calls.map((call) => [call.block, call]));
  const parts = blocksOf(message).flatMap((block, at) => {
    if (block.type === 'text') return block.text.trim() ? `[assistant] ${block.text.trim()}` : [];
    if (block.type === 'thinking') return view ? [] : `[thinking] ${block.thinking}`;
    if (block.type !== 'toolCall') return [];
    const call = callAt.get(at);
    if (!call) return `[${block.name}, no result] ${JSON.stringify(block.arguments)}`;
    const leftCall = view ? leftCalls.find(({ id }) => id === block.id) : block;
    return callText(call, leftCall, remains, context.session.header.cwd);
  });
  return `${atom.ref} ${parts.join('\n') || '[… cut]'}`;
}
