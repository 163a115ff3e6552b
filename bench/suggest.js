import { basename } from 'node:path';
import { Suggester } from '../src/core/suggest/suggester.ts';
import { chained, contextOf, oneBranch } from './support/long-context.js';
import { timed } from './support/measure.js';
import { describeScores, entriesIn, replay } from './support/replay.js';

/** About 1,000,000 tokens. */
const LARGE = 2800;

/** Messages of H as a session that no provider has measured, so that sizes follow their text. */
function unmeasured(count) {
  return oneBranch(count).entries.map((entry) => ({ ...entry, message: { ...entry.message, usage: undefined } }));
}

/** One prompt, and then about `count` calls. */
function oneTurn(count) {
  const [prompt, ...rest] = unmeasured(count * 2.2);
  const isWork = ({ message }) => message.role === 'toolResult' || message.stopReason === 'toolUse';
  return chained([prompt, ...rest.filter(isWork)]);
}

function firstPlan(entriesOf, times = 1) {
  return async () => {
    const entries = entriesOf();
    const contexts = Array.from({ length: times }, () => contextOf(entries));
    const { ms, value } = await timed(() =>
      contexts.map((context) => {
        const suggester = new Suggester(context);
        suggester.plan(suggester.sizeAt(0.35));
        return suggester.sizeAt(1);
      }),
    );
    return { ms, note: `${value[0].toLocaleString('en')} tokens` };
  };
}

async function nextPlan() {
  const suggester = new Suggester(contextOf(unmeasured(LARGE)));
  const shares = [0.35, 0.6, 0.2, 0.45, 0.3];
  const { ms } = await timed(() => shares.map((share) => suggester.plan(suggester.sizeAt(share))));
  return { ms: ms / shares.length };
}

/** `files` are real sessions to score. With none, the score is of generated text, and shows only that the measure runs. */
export function rowsFor(files) {
  const all = new Map();
  const scoring = (title, entriesOf) => ({
    title: `Later needs kept at 25%: ${title}`,
    warm: true,
    runs: 1,
    coppice: async () => {
      const { ms, value } = await timed(() => [...replay(entriesOf())]);
      all.set(title, value);
      return { ms, note: describeScores(value) };
    },
  });
  const total = {
    ...scoring('all of these'),
    coppice: () => ({ ms: 0, note: describeScores([...all.values()].flat()) }),
  };
  return [
    {
      title: 'A plan for another size',
      coppice: nextPlan,
      peerName: 'the first plan',
      peer: firstPlan(() => unmeasured(LARGE)),
      faster: 10,
    },
    {
      title: 'Plan one turn of 12,000 calls',
      coppice: firstPlan(() => oneTurn(12_000)),
      peerName: '3,000 calls, four times',
      peer: firstPlan(() => oneTurn(3000), 4),
      within: 1.5,
      runs: 3,
    },
    ...files.map((file) => scoring(basename(file), () => entriesIn(file))),
    ...(files.length > 1 ? [total] : []),
    ...(files.length === 0 ? [scoring('generated text', () => unmeasured(500))] : []),
  ];
}
