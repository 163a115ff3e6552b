import { sumOf } from '../figures.ts';
import { addTo } from '../group.ts';
import { blockChars, blocksOf } from '../session/message.ts';
import { isPlainThinking } from '../session/providers.ts';
import { markerIn, markerLength } from '../trim/cuts.ts';
import type { Call, Passage, Source } from './material.ts';
import type { Name } from './names.ts';
import type { Stretch } from './stretches.ts';
import type { Survey } from './survey.ts';
import { recency, staysAnyway, WEIGHT } from './worth.ts';

/** One thing that a plan can give up. */
export type Step =
  | { kind: 'stretch'; stretch: Stretch }
  | { kind: 'name'; name: Name }
  | { kind: 'blocks'; source: Source; blocks: number[] }
  | { kind: 'call'; call: Call }
  | { kind: 'replies'; replies: Source[] };

interface Ranked {
  step: Step;
  worth: number;
  chars: number;
}

/** The model is in the middle of its latest replies and their results, so those go after all other output. */
export const RECENT_REPLIES = 2;
const RECENT = 1e6;
/** To know what it has just done is worth this many characters to the model, and that fades fast. */
const LATELY_DONE = 200;
/** What a provider adds around a call and its result. */
const FRAMING_CHARS = 60;

/** Neighbours pull a stretch towards their worth, so that what stays is a few long runs and not many scraps. */
function smoothed(own: Stretch[], worths: number[]): number[] {
  const raw = own.map(({ index }) => worths[index]);
  const values = raw.map((worth, at) => (worth + (raw[at - 1] ?? worth) + (raw[at + 1] ?? worth)) / 3);
  own.forEach(({ column, text }, at) => {
    if (column > 0) values[at] = Math.min(values[at], values[at - 1]);
    else if (own.length > 1 && markerIn(text)?.unit === 'line') {
      // An earlier marker goes with the first of its neighbours, and so becomes part of that cut.
      values[at] = Math.min(values[at - 1] ?? Infinity, values[at + 1] ?? Infinity);
    }
  });
  return values;
}

/** The last come first, since that is the order among equals. */
function stretchSteps(passage: Passage, { stretchesIn, worths }: Survey): Ranked[] {
  const own = stretchesIn(passage);
  const values = smoothed(own, worths.stretches);
  const factor = passage.call && passage.source.age < RECENT_REPLIES ? RECENT : 1;
  return own
    .flatMap((stretch, at): Ranked[] =>
      stretch.canCut ? [{ step: { kind: 'stretch', stretch }, worth: values[at] * factor, chars: stretch.chars }] : [],
    )
    .reverse();
}

/** Images, and thinking that cannot be trimmed. */
function blockSteps(source: Source, { guards }: Survey, trims: boolean): Ranked[] {
  const guard = source.call && guards.calls.get(source.call);
  if (
    (guard && guard !== 'failure' && guard !== 'unknown-tool') ||
    source.passages.some((passage) => guards.lines.get(passage)?.size && passage.kind === 'thinking')
  )
    return [];
  const parts = blocksOf(source.item.message).map((part, block) => ({ part, block }));
  const thinking = parts.filter(({ part }) => part.type === 'thinking');
  const canTrim = trims && thinking.every(({ part }) => part.type === 'thinking' && isPlainThinking(part));
  const images = parts.filter(({ part }) => part.type === 'image').map((image) => [image]);
  return [...(canTrim || thinking.length === 0 ? [] : [thinking]), ...images].map((chosen) => ({
    step: { kind: 'blocks', source, blocks: chosen.map(({ block }) => block) },
    worth: WEIGHT.thinking * recency(source.age) * (source.call && source.age < RECENT_REPLIES ? RECENT : 1),
    chars: sumOf(chosen, ({ part }) => blockChars(part)),
  }));
}

/** A call stays for the sake of the best that it holds, which must also pay for what cannot be trimmed from it. */
function worthOfCall(call: Call, parts: Ranked[], namesWorth: number, survey: Survey, trims: boolean): number {
  let chars = FRAMING_CHARS;
  let worth = namesWorth + LATELY_DONE * recency(call.reply.age) ** 2;
  for (const passage of call.passages) {
    const own = survey.stretchesIn(passage);
    if (own.some(({ canCut }) => canCut)) chars += markerLength(passage.setting);
    for (const stretch of own.filter(({ canCut }) => !canCut)) {
      chars += stretch.chars;
      worth += survey.worths.stretches[stretch.index] * stretch.chars;
    }
  }
  for (const part of parts.toSorted((a, b) => b.worth - a.worth)) {
    if (trims && part.worth < worth / chars) break;
    worth += part.worth * part.chars;
    chars += part.chars;
  }
  return worth / chars;
}

/** Whether a marker may list a name, once nothing else holds it. */
export function isListable({ holders, index }: Name, { worths }: Survey): boolean {
  return worths.names[index].home.canCut && !holders.some(staysAnyway);
}

/** All but prose, the least useful first. A call comes after everything in it. Without `trims`, only whole blocks go. */
export function orderOf(survey: Survey, trims: boolean): Step[] {
  const { passages, sources, calls, guards, names, worths } = survey;
  const owned = new Map<Call | undefined, Ranked[]>();
  const namesWorth = new Map<Call | undefined, number>();
  const add = (call: Call | undefined, steps: Ranked[]): void => {
    for (const step of steps) addTo(owned, call, step);
  };
  // Thinking goes with the first call of its reply.
  const ownerOf = ({ call, source }: Passage): Call | undefined => call ?? source.calls.at(0);

  for (const passage of passages) if (passage.kind !== 'prose') add(ownerOf(passage), stretchSteps(passage, survey));
  for (const name of names.all.filter(({ holders }) => !holders.some(staysAnyway))) {
    const { worth, home } = worths.names[name.index];
    const [owner, chars] = [ownerOf(home.passage), name.text.length + 1];
    if (trims && home.canCut) add(owner, [{ step: { kind: 'name', name }, worth: worth / chars, chars }]);
    else namesWorth.set(owner, (namesWorth.get(owner) ?? 0) + worth);
  }
  for (const source of sources) add(source.call ?? source.calls.at(0), blockSteps(source, survey, trims));

  const ranked = owned.get(undefined) ?? [];
  for (const call of calls) {
    const parts = owned.get(call) ?? [];
    const stays = guards.calls.has(call);
    const worth = stays ? Infinity : worthOfCall(call, parts, namesWorth.get(call) ?? 0, survey, trims);
    for (const part of parts) ranked.push({ ...part, worth: Math.min(part.worth, worth) });
    if (!stays) ranked.push({ step: { kind: 'call', call }, worth, chars: 0 });
  }
  return ranked
    .filter(({ step }) => trims || step.kind !== 'stretch')
    .sort((a, b) => a.worth - b.worth)
    .map(({ step }) => step);
}

/** The oldest first. What was said between calls goes whole, and a reply that ended a turn keeps its opening. */
export function proseOrderOf({ passages, stretchesIn }: Survey, trims: boolean): Step[] {
  return passages
    .filter(({ kind, source }) => kind === 'prose' && source.age >= RECENT_REPLIES)
    .flatMap((passage): Step[] => {
      const { source, block } = passage;
      const own = stretchesIn(passage);
      if (source.calls.length > 0)
        return own.some(({ guard }) => guard) ? [] : [{ kind: 'blocks', source, blocks: [block] }];
      const rest = trims ? own.slice(1).filter(({ canCut }) => canCut) : [];
      return rest.reverse().map((stretch) => ({ kind: 'stretch', stretch }));
    });
}
