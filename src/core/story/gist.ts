import { oneLine } from '../session/message.ts';

const GIST_CHARS = 280;
const READ_CHARS = 6000;

const CODE_BLOCK = /^ *```[^]*?(?:^ *```.*$|$(?![^]))/gm;
const NOT_PROSE = /^\s*(?:#{1,6} |\||[-*_=]{3,}\s*$)/;
const LIST_MARK = /^\s*(?:[-*+>]|\d+[.)])\s+(?:\[[ x]\] )?/;
const INLINE_MARK = /`|\*\*(?!\/)|!?\[([^\]\n]*)\]\([^)\n]*\)/g;
const CHEER =
  /^(?:(?:all )?done|perfect|great|excellent|good(?: \w+)?|nice|ok(?:ay)?|alright|sure|got it|now I (?:have|see|understand)[^.!]{0,40}|you(?:'re| are)(?: absolutely)? right)\s*[.!]+\s*/i;
/** A last sentence that only announces what comes next. */
const LEAD_IN = /(?:^|(?<=[.!?] ))(?:now,? )?(?:let me|let's|here(?:'s| is| are)|summary|changes made)\b[^.!?]*[:.]$/i;

const BARE_LINK = /^https?:\/\/\S+$/;
/** An opening heading of three words or more says something, unlike "Summary". */
const TELLING_HEADING = /^\s*#{1,6} (?=\S+ \S+ \S)/;

function proseOf(markdown: string, tidy: (line: string) => string): string {
  let prose = '';
  for (const line of markdown.slice(0, READ_CHARS).replace(CODE_BLOCK, '').split('\n')) {
    if (prose.length > GIST_CHARS) break;
    if (NOT_PROSE.test(line)) continue;
    const words = tidy(line.replace(LIST_MARK, '').replace(INLINE_MARK, '$1').trim());
    if (words) prose += !prose || /[.!?:;。！？：]\s*$/.test(prose) ? ` ${words}` : ` · ${words}`;
  }
  return oneLine(prose, GIST_CHARS);
}

const withoutPadding = (line: string): string => line.replace(CHEER, '').replace(LEAD_IN, '').replace(BARE_LINK, '');

/** The prose at the start of a Markdown text, on one line, without the cheers and lead-ins that models open with. */
export function gistOf(markdown: string): string {
  return (
    proseOf(markdown.replace(TELLING_HEADING, ''), withoutPadding) ||
    proseOf(markdown, String) ||
    oneLine(markdown, GIST_CHARS)
  );
}

/** The gist of the first section of a summary that has such a heading and prose under it, or ''. */
export function sectionOf(summary: string, heading: RegExp): string {
  const sections = summary.split(/^#{1,6} /m).filter((text, at) => at > 0 && heading.test(text));
  return sections.map((text) => proseOf(text.replace(/.*/, ''), withoutPadding)).find(Boolean) ?? '';
}
