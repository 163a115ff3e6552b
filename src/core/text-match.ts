/** How typed text is found in a session's text: as it is written, whatever its case. */

/** The source of a pattern that matches any of the words. */
export function anyOf(words: string[]): string {
  return words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|');
}

/** Gives where `query` first stands in a text, or -1. Lowering the text's case instead would shift that place. */
export function finderOf(query: string): (text: string) => number {
  const pattern = new RegExp(anyOf([query]), 'i');
  return (text) => text.search(pattern);
}

/** Says whether a text holds every one of the words. */
export function holdsAll(words: string[]): (text: string) => boolean {
  const finders = words.map(finderOf);
  return (text) => finders.every((find) => find(text) >= 0);
}

export function queryWords(query: string): string[] {
  return query.split(/\s+/).filter(Boolean);
}
