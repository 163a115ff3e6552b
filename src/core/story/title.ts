import { oneLine } from '../session/message.ts';

/** How well a prompt stands for its session. */
export const Rank = { none: 0, command: 1, smallTalk: 2, hint: 3, request: 4 } as const;
export type Rank = (typeof Rank)[keyof typeof Rank];

/** What a prompt asks for, on one line. */
export interface Request {
  text: string;
  rank: Rank;
}

export const NO_REQUEST: Request = { text: '', rank: Rank.none };

/** A request stands at one end of a prompt, with whatever was pasted or expanded at the other. */
const END_CHARS = 4000;

const WRAPPER = /^<([a-z][\w-]*)(?: name="([^"\n]*)")?[^>\n]*>/i;
const COMMAND = /^\/[\w:-]*(?:\s+|$)/;
/** A terminal types the path of a picture that is dropped on it. */
const PICTURES = /^(?:['"]?\/[^\n'"]{1,300}\.(?:png|jpe?g|gif|webp)(?:['"]\s*|\s*\n\s*))+(?=\S)/i;
const TEMPLATE = /^(?:---\n|#{1,6} |You are (?:an?|the) )/;
/** Where a template puts what the user typed after its name. */
const ARGUMENTS =
  /^(?:#{1,6} |\*\*)?(?:the |your |user(?:'s)? )?(?:task|request|arguments|input|question|feature description)(?::\**|\*\*:|\**$)\s*([^\s#].*)/gim;
const PLEASANTRY =
  /^(?:(?:hi|hello|hey|hiya|howdy|yo|good (?:morning|afternoon|evening)|how are you(?: doing| today)?|are you there|what'?s up|thanks|thank you|ok|okay|alright|hola|hallo|bonjour|salut|ciao|привет|你好|您好|嗨|在吗|谢谢|好的|こんにちは|안녕하세요|안녕|하이)(?: there| pi| claude| again)?(?:[\s,.!?，。！？~]+|$))+/i;
const FILLER =
  /^(?:test(?:ing)?|ping|yes|no|(?:please )?(?:continue|go on|go ahead|proceed)|do it|继续)?[\s\p{P}\p{S}]*$/iu;
const DENSE_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu;

/** A prompt without the skills, files and reminders that were put before it, and the name of the first. */
function unwrapped(prompt: string): { text: string; wrapper: string } {
  let text = prompt.trim();
  let wrapper = '';
  for (let opening = WRAPPER.exec(text); opening; opening = WRAPPER.exec(text)) {
    const closing = `</${opening[1]}>`;
    const end = text.indexOf(closing);
    if (end < 0) break;
    wrapper ||= opening[2] ?? text.slice(opening[0].length, end);
    text = text.slice(end + closing.length).trimStart();
  }
  return { text, wrapper };
}

function requestInTemplate(template: string): Request {
  const ends =
    template.length > 2 * END_CHARS ? [template.slice(0, END_CHARS), template.slice(-END_CHARS)] : [template];
  const filled = [...ends.join('\n').matchAll(ARGUMENTS)].at(-1)?.[1];
  if (filled) return { text: oneLine(filled), rank: Rank.request };
  const body = ends[0].replace(/^---\n.*?\n---\n/s, '').trimStart();
  return { text: oneLine(body.replace(/^#+ (.*)\n+/, '$1: ').replace(/^#+ /gm, '')), rank: Rank.hint };
}

function saysEnough(text: string): boolean {
  return /\S \S/.test(text) || text.length >= 12 || (text.match(DENSE_SCRIPT)?.length ?? 0) >= 4;
}

export function requestIn(prompt: string, limit?: number): Request {
  const { text, wrapper } = unwrapped(prompt);
  if (!text) return wrapper.trim() ? { text: oneLine(wrapper), rank: Rank.hint } : NO_REQUEST;
  if (TEMPLATE.test(text) && text.includes('\n')) return requestInTemplate(text);
  const line = oneLine(text.replace(PICTURES, ''), limit);
  if (COMMAND.test(line)) {
    const rest = line.replace(COMMAND, '');
    return rest.split(' ').length >= 3 ? { text: rest, rank: Rank.request } : { text: line, rank: Rank.command };
  }
  const rest = line.replace(PLEASANTRY, '');
  if (FILLER.test(rest)) return { text: line, rank: Rank.smallTalk };
  return saysEnough(rest) ? { text: rest, rank: Rank.request } : { text: line, rank: Rank.hint };
}

/**
 * The first real request among prompts, past greetings, commands, skills and templates; or else the nearest thing to
 * one. It takes no more prompts than it needs, and goes on from `best` if some were looked at before.
 */
export function firstRequest(prompts: Iterable<string>, best = NO_REQUEST, limit?: number): Request {
  if (best.rank === Rank.request) return best;
  for (const prompt of prompts) {
    const request = requestIn(prompt, limit);
    if (request.rank === Rank.request) return request;
    if (request.rank > best.rank) best = request;
  }
  return best;
}
