import { anyOf } from '../../core/text-match.ts';

const NAME = 'found';
const MARKS = 500;

/** The places under `root` that hold one of the words. A word may span elements, as in coloured code. */
export function rangesOf(root: Element, words: string[]): Range[] {
  if (words.length === 0) return [];
  const pattern = new RegExp(anyOf(words), 'gi');
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  let [start, end] = [0, 0];
  const locate = (offset: number): [Node, number] => {
    while (offset >= end && walker.nextNode()) [start, end] = [end, end + (walker.currentNode as Text).length];
    return [walker.currentNode, offset - start];
  };
  const ranges: Range[] = [];
  for (const { index, 0: match } of (root.textContent ?? '').matchAll(pattern)) {
    const range = new Range();
    range.setStart(...locate(index));
    const [node, last] = locate(index + match.length - 1);
    range.setEnd(node, last + 1);
    if (ranges.push(range) === MARKS) break;
  }
  return ranges;
}

/** Keeps the words marked under `root` while its text arrives, until the returned function is called. */
export function markWords(root: Element, words: string[]): () => void {
  const mark = (): void => void CSS.highlights.set(NAME, new Highlight(...rangesOf(root, words)));
  const observer = new MutationObserver(mark);
  observer.observe(root, { childList: true, characterData: true, subtree: true });
  mark();
  return () => {
    observer.disconnect();
    CSS.highlights.delete(NAME);
  };
}
