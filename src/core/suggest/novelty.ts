import type { Call, Passage } from './material.ts';
import { bareLine } from './names.ts';
import { Outdated } from './outdated.ts';
import type { Stretch } from './stretches.ts';

/** The shares of a stretch's text. They add up to 1, or to 0 if it has only blanks and brackets. */
export interface Novelty {
  fresh: number;
  /** Lines that a better stretch also holds. */
  repeated: number;
  outdated: number;
  /** Lines of a log that differ from earlier ones only in their numbers. */
  alike: number;
}

const SHORTEST_TELLING_LINE = 8;

/** By the index of a stretch. Of the stretches that hold a line, it is fresh in the first of `bestFirst`. */
export function noveltiesOf(bestFirst: Stretch[], calls: Call[]): Novelty[] {
  const outdated = new Outdated(calls);
  const seen = new Set<string>();
  const shapes = new Map<string, number>();
  const measure = (passage: Passage, line: string, chars: Novelty): void => {
    if (seen.has(line)) chars.repeated += line.length;
    else if (outdated.has(passage, line)) chars.outdated += line.length;
    else {
      seen.add(line);
      const shape = passage.isLog ? line.replace(/\d+/g, '0') : '';
      const count = shape ? (shapes.get(shape) ?? 0) + 1 : 1;
      shapes.set(shape, count);
      chars.fresh += line.length / count;
      chars.alike += line.length - line.length / count;
    }
  };

  const novelties = new Array<Novelty>(bestFirst.length);
  for (const { index, passage, text } of bestFirst) {
    const chars = { fresh: 0, repeated: 0, outdated: 0, alike: 0 };
    for (const line of text.split('\n').map(bareLine)) {
      if (line.length >= SHORTEST_TELLING_LINE) measure(passage, line, chars);
    }
    const total = chars.fresh + chars.repeated + chars.outdated + chars.alike || 1;
    novelties[index] = {
      fresh: chars.fresh / total,
      repeated: chars.repeated / total,
      outdated: chars.outdated / total,
      alike: chars.alike / total,
    };
  }
  return novelties;
}
