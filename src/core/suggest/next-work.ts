import type { Passage } from './material.ts';
import type { Stretch } from './stretches.ts';

const FILLER =
  /^(the|and|for|with|that|this|from|into|then|will|add|make|fix|use|now|next|want|need|should|some|all|new|work|update|change|implement)$/;
const MOST_TERMS = 40;
/** How many times more likely a stretch is to be needed if it names the work, and if only its file or output does. */
const [NAMED, NEARBY] = [200, 30];

/** Words without their endings, so that "refunds" finds `refundOrder`; and pairs of characters where there are no spaces. */
function termsOf(text: string): string[] {
  const spaced = text.replace(/(?<=[a-z])(?=[A-Z])/g, ' ').toLowerCase();
  const dense = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]+/gu;
  const pairs = (spaced.match(dense) ?? []).flatMap((run) => [...run.slice(1)].map((_, at) => run.slice(at, at + 2)));
  const words = (spaced.replace(dense, ' ').match(/[\p{L}\d]{3,}/gu) ?? [])
    .filter((word) => !FILLER.test(word))
    .map((word) => word.replace(/(?<=.{4})(ing|ies|ed|es|s|y|e)$/, ''));
  return [...new Set([...words, ...pairs])].slice(0, MOST_TERMS);
}

/** For each stretch, a factor of 1 or more for how much it has to do with the work that comes next. */
export function relevanceTo(next: string, stretches: Stretch[]): Float64Array {
  const matches = new Float64Array(stretches.length);
  const terms = termsOf(next);
  const texts = terms.length > 0 ? stretches.map(({ text }) => text.toLowerCase()) : [];
  const nearby = new Map<Passage, number>();
  for (const term of terms) {
    const holders = stretches.filter(({ index }) => texts[index].includes(term));
    // A word that is everywhere points nowhere.
    const rarity = (Math.log(stretches.length / Math.max(holders.length, 1)) / Math.log(stretches.length + 1)) ** 2;
    for (const { index, passage } of holders) {
      matches[index] += rarity;
      const isInPath = passage.call?.files.some((file) => file.toLowerCase().includes(term));
      for (const other of isInPath ? (passage.call?.passages ?? []) : [passage]) {
        nearby.set(other, Math.max(nearby.get(other) ?? 0, rarity * (isInPath ? NAMED : NEARBY)));
      }
    }
  }
  return matches.map((match, at) => 1 + NAMED * match + (nearby.get(stretches[at].passage) ?? 0));
}
