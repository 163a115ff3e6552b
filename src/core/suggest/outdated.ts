import { replacementsOf, writtenBy } from '../tools/effects.ts';
import type { Call, Passage } from './material.ts';
import { bareLine } from './names.ts';

/** Tells what later calls made untrue: output that the same call gave anew, files written over, and lines edited out. */
export class Outdated {
  /** By the index of a call. */
  readonly #renewed: boolean[] = [];
  /** By file and line, the index of the call that took the line out. */
  readonly #removedBy = new Map<string, Map<string, number>>();

  constructor(calls: Call[]) {
    const [asked, written] = [new Set<string>(), new Set<string>()];
    for (const { index, actions, files } of calls.toReversed()) {
      const [{ call, effect, outcome }] = actions;
      const request = effect === 'changes' ? '' : call.name + JSON.stringify(call.arguments);
      this.#renewed[index] = asked.has(request) || (files.length === 1 && written.has(files[0]));
      if (outcome !== 'done') continue;
      if (request) asked.add(request);
      if (writtenBy(call)) written.add(files[0]);
    }
    for (const { index, actions } of calls) {
      for (const { call, files } of actions.filter(
        ({ effect, outcome }) => effect === 'changes' && outcome === 'done',
      )) {
        const removed = this.#removedBy.get(files[0]) ?? new Map<string, number>();
        for (const { before, after } of replacementsOf(call)) {
          for (const line of before.split('\n')) removed.set(bareLine(line), index);
          for (const line of after.split('\n')) removed.delete(bareLine(line));
        }
        this.#removedBy.set(files[0], removed);
      }
    }
  }

  has({ call }: Passage, line: string): boolean {
    if (!call) return false;
    return this.#renewed[call.index] || (this.#removedBy.get(call.files[0])?.get(line) ?? -1) >= call.index;
  }
}
