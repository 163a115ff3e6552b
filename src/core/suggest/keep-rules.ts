import * as v from 'valibot';
import { LIMITS } from '../limits.ts';
import { finderOf } from '../text-match.ts';

/** What a user has said that no suggestion may take. Settings store it, so a released shape must stay readable. */
export const KeepRule = v.object({
  by: v.picklist(['tool', 'path', 'text']),
  pattern: v.pipe(v.string(), v.trim(), v.minLength(1), v.maxLength(LIMITS.titleChars)),
});
export type KeepRule = v.InferOutput<typeof KeepRule>;
export const KeepRules = v.pipe(v.array(KeepRule), v.maxLength(LIMITS.keepRules));

/** Whether all of `text` fits a pattern in which `*` stands for any characters. */
function fits(text: string, pattern: string): boolean {
  const [first, ...rest] = pattern.split('*');
  const last = rest.pop();
  if (last === undefined) return text === first;
  let at = text.startsWith(first) ? first.length : -1;
  for (const part of rest) {
    const found = at < 0 ? -1 : text.indexOf(part, at);
    at = found < 0 ? -1 : found + part.length;
  }
  return at >= 0 && text.endsWith(last) && text.length - last.length >= at;
}

function patternsBy(rules: KeepRule[], by: KeepRule['by']): string[] {
  return rules.filter((rule) => rule.by === by).map(({ pattern }) => pattern.toLowerCase());
}

export function keepsTool(rules: KeepRule[], name: string): boolean {
  return patternsBy(rules, 'tool').some((pattern) => fits(name.toLowerCase(), pattern));
}

/** A pattern names a file or a folder, wherever in the path that starts. */
export function keepsPath(rules: KeepRule[], path: string): boolean {
  const plain = (name: string): string => name.replaceAll('\\', '/').replace(/^[.~]?\/|\/$/g, '');
  return patternsBy(rules, 'path').some((pattern) =>
    fits(`/${plain(path.toLowerCase())}/`, `*/${plain(pattern).replaceAll('**/', '*')}/*`),
  );
}

export function keptTextOf(rules: KeepRule[]): (text: string) => boolean {
  const finders = patternsBy(rules, 'text').map(finderOf);
  return (text) => finders.some((find) => find(text) >= 0);
}
