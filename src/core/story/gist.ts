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

/** The prose at the start of a Markdown text, on one line, without the cheers and lead-ins that models open with. */
export function gistOf(markdown: string): string {
  const start = markdown.slice(0, READ_CHARS);
  let gist = '';
  for (const line of start.replace(CODE_BLOCK, '').split('\n')) {
    if (gist.length > GIST_CHARS) break;
    if (NOT_PROSE.test(line)) continue;
    const words = line.replace(LIST_MARK, '').replace(INLINE_MARK, '$1').trim().replace(CHEER, '').replace(LEAD_IN, '');
    if (words) gist += !gist || /[.!?:;。！？：]\s*$/.test(gist) ? ` ${words}` : ` · ${words}`;
  }
  return oneLine(gist || start.replace(INLINE_MARK, '$1'), GIST_CHARS);
}

/** The gist of the first section of a summary that has such a heading, or ''. */
export function sectionOf(summary: string, heading: RegExp): string {
  const section = summary.split(/^#{1,6} /m).find((text, at) => at > 0 && heading.test(text) && /\n\s*\S/.test(text));
  return section ? gistOf(section.slice(section.indexOf('\n'))) : '';
}
