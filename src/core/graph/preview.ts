import { storedMessages } from '../session/stored-messages.ts';
import { phrase, type Phrase } from '../phrase.ts';
import { asText, isRecord, type Entry } from '../session/entry.ts';
import { fullTextOf, oneLine, previewOf, subjectOf, textOf } from '../session/message.ts';
import type { Session } from '../session/session.ts';
import { Kind } from '../session/skeleton.ts';
import { exchangesOf } from '../session/exchanges.ts';
import { finderOf } from '../text-match.ts';

/** The one line that stands for an entry in the tree. */
export interface Preview {
  text: string;
  tool?: string;
  failure?: Phrase;
}

/** A row is not worth parsing more than this for. */
const PREVIEW_BYTES = 16 << 20;
/** How far a result's call is looked for. */
const CALL_DISTANCE = 200;

const WRITTEN_BY_MODEL: number[] = [Kind.assistant, Kind.compaction, Kind.branchSummary];
const MARKDOWN_MARKS = /`|\*\*(?!\/)|(?<=^| )#{1,6} /g;

export function withoutMarkdown(line: string): string {
  return line.replace(MARKDOWN_MARKS, '');
}

function textIn(entry: Entry, ofMessage: typeof textOf): string {
  const message = storedMessages(entry).at(-1);
  return message ? ofMessage(message) : '';
}

/** All that a search of the tree looks through. */
export function searchTextOf(entry: Entry): string {
  const fields = (entry.type === 'message' && isRecord(entry.message) ? entry.message : entry) as Record<
    string,
    unknown
  >;
  const names = ['toolName', 'errorMessage', 'customType', 'modelId', 'thinkingLevel', 'name', 'label'];
  return [textIn(entry, fullTextOf), ...names.map((name) => asText(fields[name]))].join('\n');
}

function subjectFor(session: Session, result: number): string {
  const { parent, kind } = session.skeleton;
  let at = parent[result];
  for (let left = CALL_DISTANCE; left > 0 && at >= 0 && kind[at] !== Kind.assistant; left--) at = parent[at];
  const messages = [at, result].flatMap((entry) => (entry < 0 ? [] : storedMessages(session.read(entry))));
  const [{ call } = { call: undefined }] = exchangesOf(messages.map((message) => ({ message }))).callOf.values();
  const subject = call ? subjectOf(call) : '';
  const cwd = asText(session.header.cwd);
  const isInProject = cwd && subject.startsWith(cwd) && /[/\\]/.test(subject.charAt(cwd.length));
  return oneLine(isInProject ? subject.slice(cwd.length + 1) : subject);
}

/** With `word`, the line is the place where the entry has it. */
export function previewAt(session: Session, position: number, word?: string): Preview {
  const { length, kind } = session.skeleton;
  if (length[position] > PREVIEW_BYTES) return { text: '', failure: phrase('Too large to preview') };
  const entry = session.read(position);
  const preview: Preview = { text: textIn(entry, previewOf) };
  if (WRITTEN_BY_MODEL.includes(kind[position])) preview.text = withoutMarkdown(preview.text);
  if (kind[position] === Kind.unknown) return { text: oneLine(asText(entry.type)) };
  if (entry.type === 'message' && entry.message.role === 'toolResult') {
    preview.tool = oneLine(asText(entry.message.toolName));
    preview.text = subjectFor(session, position) || preview.text;
  }
  const whole = word ? searchTextOf(entry) : '';
  const at = word ? finderOf(word)(whole) : -1;
  if (at >= 0) preview.text = at < 10 ? whole : `…${whole.slice(at - 7, at + 640).toWellFormed()}`;
  return { ...preview, text: oneLine(preview.text) };
}
