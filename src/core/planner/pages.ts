import { refuse } from '../phrase.ts';
import { tokensInText } from './window.ts';

/** Joins as many of `parts` as fit on each page. */
function pack(parts: string[], pageTokens: number): string[] {
  const pages: string[][] = [];
  let left = 0;
  for (const part of parts) {
    const tokens = tokensInText(`${part}\n`);
    if (tokens > left) {
      pages.push([]);
      left = pageTokens;
    }
    pages[pages.length - 1].push(part);
    left -= tokens;
  }
  return pages.map((page) => page.join('\n'));
}

function split(part: string, pageTokens: number): string[] {
  if (tokensInText(part) <= pageTokens) return [part];
  const longestPiece = new RegExp(`.{1,${Math.floor(pageTokens)}}`, 'gsu');
  const lines = part
    .split('\n')
    .flatMap((line) => (tokensInText(line) <= pageTokens ? line : (line.match(longestPiece) ?? [])));
  return pack(lines, pageTokens);
}

/** Pages break between `parts`. Only a part that is larger than a page is split, between its lines if it can be. */
export function pagesOf(parts: string[], pageTokens: number): string[] {
  const pieces = parts.flatMap((part) => split(part, pageTokens));
  return pack(pieces, pageTokens);
}

/** One of those pages, counted from 1. */
export function pageAmong(parts: string[], page: number, pageTokens: number): string {
  const all = pagesOf(parts, pageTokens);
  const pages = all.length;
  if (page > pages) refuse('There is no page {page}. The pages are 1 to {pages}.', { page, pages });
  return pages === 1 ? all[0] : `${all[page - 1]}\n[Page ${page} of ${pages}]`;
}
