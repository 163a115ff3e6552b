/**
 * Worth is the chance that the model needs something next, in no unit, for each character that it takes to keep.
 * The figures here are coarse on purpose: each stands for a rule.
 */
import { sumOf } from '../figures.ts';
import { writtenBy } from '../tools/effects.ts';
import { fileKeyOf, type Call, type Material, type Passage, type Source } from './material.ts';
import type { Name, Names } from './names.ts';
import { relevanceTo } from './next-work.ts';
import { noveltiesOf, type Novelty } from './novelty.ts';
import type { Stretch } from './stretches.ts';

/** What is known of the work to come: the user's words, and the names in any work that already follows the context. */
export interface Outlook {
  next: string;
  usedLater: Set<string>;
}

export interface Worths {
  /** By the index of a stretch. */
  stretches: number[];
  novelties: Novelty[];
  /** By the index of a name: what it is worth in all, and the holder whose marker lists it. */
  names: { worth: number; home: Stretch }[];
}

/** Beside a file's text as it was read. */
export const WEIGHT = {
  /** The model goes back to its own code and commands more than to anything else. */
  own: 2.5,
  /** It acts on a command's output at once, and runs the command again if it needs more. */
  output: 0.4,
  /** An edit's old text, and an edit that was refused, are not in the file. */
  notInFile: 0.3,
  /** What thinking came to is in the reply and the calls after it. */
  thinking: 0.2,
};
/** A file never goes quite cold: least so one that the model wrote itself, such as its plan. */
const LASTING = { read: 0.03, changed: 0.1, written: 0.2 };
/** A name is as much use as this many characters around it. */
const NAME_CHARS = 55;

/** The need for something falls with the number of replies since, to a half after five. */
export function recency(age: number): number {
  return 1 / (1 + age / 5);
}

interface FileUse {
  /** The age of the latest call on it. */
  age: number;
  isChanged: boolean;
}

function fileUses(calls: Call[]): Map<string, FileUse> {
  const uses = new Map<string, FileUse>();
  for (const { files, reply, actions } of calls) {
    const changes = actions.some(({ effect }) => effect === 'changes');
    for (const key of files.map(fileKeyOf)) {
      uses.set(key, { age: reply.age, isChanged: changes || Boolean(uses.get(key)?.isChanged) });
    }
  }
  return uses;
}

function weightOf({ kind, call }: Passage): number {
  if (kind === 'thinking') return WEIGHT.thinking;
  if (!call) return 1;
  const [{ effect, outcome }] = call.actions;
  if (kind === 'output') return call.files.length > 0 ? 1 : WEIGHT.output;
  return kind === 'replaced' || (effect === 'changes' && outcome === 'failed') ? WEIGHT.notInFile : WEIGHT.own;
}

/** A file's text is as recent as the work on that file, more than as the call that showed it. */
function warmthOf({ call, source }: Passage, uses: Map<string, FileUse>): number {
  const own = recency(source.age);
  const files = call?.files.flatMap((file) => uses.get(fileKeyOf(file)) ?? []) ?? [];
  if (!call || files.length === 0) return own;
  const latest = files.reduce((a, b) => (b.age < a.age ? b : a));
  const lasting = writtenBy(call.actions[0].call) ? 'written' : latest.isChanged ? 'changed' : 'read';
  return (own + 3 * recency(latest.age)) / 4 + LASTING[lasting];
}

type Use = Pick<Source, 'index' | 'age'>;

/** The latest message in which the model or the user wrote a name, as against being shown it. */
function latestUseOf({ holders, text }: Name, usedLater: Set<string>): Use | undefined {
  if (usedLater.has(text)) return { index: Infinity, age: 0 };
  const isWritten = ({ passage: { source } }: Stretch): boolean =>
    ['assistant', 'user'].includes(source.item.message.role);
  return holders.findLast(isWritten)?.passage.source;
}

/** A name that was written after a stretch showed it, and that few others hold, points at where the work is. */
function interestOf({ passage, chars }: Stretch, held: Name[], uses: (Use | undefined)[]): number {
  const pointers = sumOf(held, ({ index, holders }) => {
    const use = uses[index];
    return use && use.index > passage.source.index ? recency(use.age) / Math.sqrt(holders.length) : 0;
  });
  return (pointers * 80) / Math.max(chars, 200);
}

/** A name counts for more where it is defined, the more texts hold it, and most once the model has used it. */
function worthOfName({ holders, definers }: Name, use: Use | undefined, priors: number[]): Worths['names'][number] {
  const bestOf = (all: Stretch[]): Stretch => all.reduce((a, b) => (priors[b.index] >= priors[a.index] ? b : a));
  const best = bestOf(holders);
  const spread = new Set(holders.map(({ passage }) => passage)).size ** 0.75;
  const standing = priors[best.index] * spread * (definers.length > 0 ? 2 : 1);
  return {
    home: definers.length > 0 ? bestOf(definers) : best,
    worth: NAME_CHARS * (standing + (use ? 5 * recency(use.age) : 0)),
  };
}

export function staysAnyway({ guard, passage: { kind } }: Stretch): boolean {
  return Boolean(guard) || kind === 'fixed' || kind === 'prose';
}

export function worthsOf(
  { calls, passages }: Material,
  stretches: Stretch[],
  names: Names,
  { next, usedLater }: Outlook,
): Worths {
  const files = fileUses(calls);
  const standing = new Map(passages.map((passage) => [passage, weightOf(passage) * warmthOf(passage, files)]));
  const relevance = relevanceTo(next, stretches);
  const priors = stretches.map(({ passage, index }) => (standing.get(passage) ?? 0) * relevance[index]);

  const ranks = stretches.map((stretch) => (staysAnyway(stretch) ? Number.MAX_VALUE : priors[stretch.index]));
  const bestFirst = stretches.toSorted(
    (a, b) => ranks[b.index] - ranks[a.index] || b.passage.source.index - a.passage.source.index,
  );
  const novelties = noveltiesOf(bestFirst, calls);
  const uses = names.all.map((name) => latestUseOf(name, usedLater));
  return {
    novelties,
    stretches: stretches.map((stretch) => {
      const { fresh, outdated } = novelties[stretch.index];
      const interest = interestOf(stretch, names.held[stretch.index], uses);
      return (priors[stretch.index] + interest) * (fresh + outdated / 8 + 0.01);
    }),
    names: names.all.map((name) => worthOfName(name, uses[name.index], priors)),
  };
}
