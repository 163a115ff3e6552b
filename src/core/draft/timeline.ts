import { canCarry } from '../change/ranges.ts';
import type { Atom, AtomKind, Protection } from '../context/atoms.ts';
import type { Analysis } from '../context/analysis.ts';
import { withoutMarkdown } from '../graph/preview.ts';
import { asText } from '../session/entry.ts';
import {
  blocksOf,
  callsOf,
  fromProject,
  isFailure,
  isUnsent,
  oneLine,
  previewOf,
  subjectOf,
} from '../session/message.ts';

/** What range editing needs to know of an atom. */
export interface AtomSlot {
  /** The id of its first entry. */
  id: string;
  entries: number[];
  protection?: Protection;
  /** Whether it can carry a summary. */
  carries: boolean;
}

export function atomSlot({ items, protection }: Atom): AtomSlot {
  return { id: items[0].id, entries: items.map((item) => item.entry), protection, carries: canCarry(items[0]) };
}

/** An atom as the workbench lists it. */
export interface AtomRow extends AtomSlot {
  kind: AtomKind;
  tokens: number;
  preview: string;
  tools: string[];
  calls: number;
  failed: boolean;
  unsent: boolean;
  images: number;
  blockId?: string;
}

export function atomRow(atom: Atom, analysis: Analysis): AtomRow {
  const { kind, items } = atom;
  const { cwd } = analysis.context.session.header;
  const [head] = items;
  const calls = callsOf(head.message);
  const words = head.block
    ? asText(head.block.topic) || head.block.summary
    : calls.map((call) => fromProject(subjectOf(call).slice(0, 400), cwd)).join(' · ');
  return {
    ...atomSlot(atom),
    kind,
    tokens: analysis.tokensIn(items),
    preview:
      oneLine(words) ||
      (kind === 'user' || kind === 'bash' ? previewOf(head.message) : withoutMarkdown(previewOf(head.message))),
    tools: [...new Set(calls.map((call) => call.name))],
    calls: calls.length,
    failed: items.some(({ message }) => isFailure(message)),
    unsent: isUnsent(head.message),
    images: items.flatMap(({ message }) => blocksOf(message)).filter(({ type }) => type === 'image').length,
    blockId: head.block?.id,
  };
}
