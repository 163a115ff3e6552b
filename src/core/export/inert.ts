import { Marked, type Token } from 'marked';
import { oneLine } from '../session/message.ts';
import { showControls } from '../transcript/text.ts';

/** Past this a text is not worth parsing, which can take quadratic time. */
const PARSED_CHARS = 30_000;
const markdown = new Marked();

/** A code block that nothing in the text can close. */
export function fenced(text: string, language = ''): string {
  let longest = 2;
  for (const [run] of text.matchAll(/`+/g)) longest = Math.max(longest, run.length);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${/^[\w+#-]*$/.test(language) ? language : ''}\n${showControls(text).trimEnd()}\n${fence}`;
}

/** One line in which no character has a meaning. A bare URL would swallow a backslash, so tags and links get entities. */
export function literal(text: string): string {
  return showControls(oneLine(text, 300))
    .replace(/[\\`*_#~|$]/g, '\\$&')
    .replace(/[<>&[\]]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

function isActive(block: Token): boolean {
  let active = false;
  void markdown.walkTokens([block], (token) => {
    if (token.type === 'link') active ||= !/^https?:\/\//i.test(token.href as string);
    else if (token.type === 'text') active ||= !token.tokens && /<[a-z/!?]|!\[|\][(:]/i.test(token.raw);
    else active ||= ['html', 'image', 'def'].includes(token.type);
  });
  return active;
}

/** Markdown as it was written, except that a block with HTML, an image or a link off the web becomes code. */
export function inert(source: string): string {
  const text = showControls(source).trimEnd();
  if (!/[<\]]|```|~~~/.test(text)) return text;
  if (text.length > PARSED_CHARS || /^[\s>*+\-\d.)]{200}/m.test(text)) return fenced(text);
  return markdown
    .lexer(text)
    .filter(({ type }) => type !== 'space')
    .map((block) => {
      if (block.type === 'code') return fenced(block.text as string, block.lang as string | undefined);
      return isActive(block) ? fenced(block.raw) : block.raw.trimEnd();
    })
    .join('\n\n');
}
