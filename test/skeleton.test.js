import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Ids } from '../src/core/session/ids.ts';
import { extend, sessionOf } from '../src/core/session/session.ts';
import { SkeletonBuilder } from '../src/core/session/skeleton-builder.ts';
import { packSkeleton, unpackSkeleton } from '../src/core/session/skeleton.ts';
import { decodeSkeleton, encodeSkeleton } from '../src/core/session/stored-skeleton.ts';
import { ANYTHING, plainSkeleton, scriptOf, steps } from './support/random-session.js';

const SEEDED = { seed: 1, numRuns: 100 };
const NOWHERE = { line: 0, offset: 0, length: 0 };

test('ids answer as an array does, whether they came packed or were added', () => {
  const id = fc.string({ unit: fc.constantFrom('a', 'b', '字', '\ud800'), maxLength: 3 });
  const property = fc.property(
    fc.array(id),
    fc.array(id, { size: 'medium' }),
    id,
    fc.nat(50),
    (all, more, other, upTo) => {
      const first = new Ids();
      for (const one of all) first.push(one);
      const [ids, expected] = [new Ids(first.pack(0, all.length)), [...all]];
      for (const one of more) {
        expect(ids.find(one)).toBe(expected.lastIndexOf(one));
        ids.push(one);
        expected.push(one);
      }
      expect(ids.find(other, upTo)).toBe(expected.lastIndexOf(other, upTo));
      expect([ids.of(-1), ids.of(expected.length)]).toEqual([undefined, undefined]);
      const from = Math.min(upTo, expected.length);
      expect(new Ids(ids.pack(from, expected.length)).slice()).toEqual(expected.slice(from));
    },
  );
  fc.assert(property, SEEDED);
});

test('a skeleton that is stored, grown and sent in pieces equals one read whole, and so do its earlier states', () => {
  const property = fc.property(steps(ANYTHING), fc.nat(), fc.integer({ min: 1, max: 9 }), (played, cut, step) => {
    const { entries } = scriptOf(played);
    const whole = (count) => sessionOf(entries.slice(0, count));
    const sent = (skeleton, earlier) =>
      unpackSkeleton(structuredClone(packSkeleton(skeleton, earlier?.count)), earlier);
    const builder = SkeletonBuilder.owning(sent(whole(cut % (entries.length + 1)).skeleton));
    const states = [builder.skeleton];
    let page = sent(builder.skeleton);
    while (builder.count < entries.length) {
      // A plan is tried on a session without a trace in its spare room.
      extend({ skeleton: builder.skeleton }, [{ type: 'usage', id: 'planned', usage: { cost: { total: 1 } } }]);
      for (const entry of entries.slice(builder.count, builder.count + step)) builder.add(entry, NOWHERE);
      states.push(page, builder.skeleton, (page = sent(builder.skeleton, page)));
    }
    for (const state of states) {
      const { kind, cost, parent, ids } = plainSkeleton(whole(state.count).skeleton);
      expect(plainSkeleton(state)).toMatchObject({ kind, cost, parent, ids });
    }
    expect(plainSkeleton(page)).toEqual(plainSkeleton(whole(entries.length).skeleton));
  });
  fc.assert(property, SEEDED);
});

test.each([[['a1', 'é']], [['a1', '字', 'b']]])('the ids %j come back from a stored skeleton', (ids) => {
  const builder = new SkeletonBuilder();
  for (const id of ids) builder.add({ type: 'label', id, parentId: null }, NOWHERE);
  const parts = encodeSkeleton('/a.jsonl', packSkeleton(builder.skeleton), null, () => 0);
  const { skeleton } = decodeSkeleton(new Uint8Array(Buffer.concat(parts)).buffer);
  expect(unpackSkeleton(skeleton).ids.slice()).toEqual(ids);
});
