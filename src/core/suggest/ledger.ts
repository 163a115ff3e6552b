import { oneLine } from '../session/message.ts';
import { filesTouched, type Action } from '../tools/actions.ts';
import { commandOf } from '../tools/effects.ts';
import { programsIn } from '../tools/shell.ts';
import { fileKeyOf, type Call } from './material.ts';

/** What some calls were for. It says nothing of how they came out. */
export interface Ledger {
  changed: string[];
  read: string[];
  ran: string[];
}

function programOf({ call }: Action): string {
  return fileKeyOf(programsIn(commandOf(call))[0]?.[0] ?? call.name);
}

export function ledgerOf(calls: Call[]): Ledger {
  const actions = calls.flatMap((call) => call.actions);
  const changed = new Set(filesTouched(actions, 'changes'));
  return {
    changed: [...changed],
    read: filesTouched(actions, 'reads').filter((file) => !changed.has(file)),
    ran: [...new Set(actions.filter(({ files }) => files.length === 0).map(programOf))],
  };
}

function listOf(names: string[], most: number): string {
  const rest = names.length - most;
  return names.slice(0, most).map(fileKeyOf).join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}

export function topicOf({ changed, read, ran }: Ledger): string {
  if (changed.length > 0) return oneLine(`Changed ${listOf(changed, 2)}`, 80);
  if (read.length > 0) return oneLine(`Read ${listOf(read, 2)}`, 80);
  return ran.length > 0 ? oneLine(`Ran ${listOf(ran, 2)}`, 80) : '';
}

/** Stands for the calls that a summary leaves out. Every changed file is named, since the model must know its own work. */
export function callsMarkerOf(count: number, { changed, read, ran }: Ledger): string {
  const parts = [
    ...(changed.length > 0 ? [`changed ${listOf(changed, Infinity)}`] : []),
    ...(read.length > 0 ? [`read ${listOf(read, 4)}`] : []),
    ...(ran.length > 0 ? [`ran ${listOf(ran, 4)}`] : []),
  ];
  return `[… ${count} calls cut${parts.map((part) => `; ${part}`).join('')}]`;
}
