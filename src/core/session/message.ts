import { asText, isRecord, type ContentBlock, type Message, type ToolCall } from './entry.ts';

/** Stands for a block that is not one of Pi's, so that positions in the content still hold. */
export interface UnknownBlock {
  type: 'unknown';
  raw: unknown;
}

/** What Pi and Atomic count for an image: 1,200 tokens. */
const IMAGE_CHARS = 4800;

function isBlock(block: unknown): block is ContentBlock {
  if (!isRecord(block)) return false;
  switch (block.type) {
    case 'text':
      return typeof block.text === 'string';
    case 'thinking':
      return typeof block.thinking === 'string';
    case 'image':
      return typeof block.data === 'string';
    case 'toolCall':
      return typeof block.id === 'string' && typeof block.name === 'string';
    default:
      return false;
  }
}

/** The content of oh-my-pi's messages that have none: the files that a prompt mentioned, and Python that the user ran. */
function attachmentsOf({ role, files, code, output }: Record<string, unknown>): ContentBlock[] {
  if (role === 'pythonExecution') return [{ type: 'text', text: `${asText(code)}\n${asText(output)}` }];
  if (role !== 'fileMention' || !Array.isArray(files)) return [];
  return files.filter(isRecord).flatMap(({ path, content, image }) => {
    const text: ContentBlock = { type: 'text', text: `${asText(path)}\n${asText(content)}` };
    return isBlock(image) ? [text, image] : [text];
  });
}

export function blocksOf(message: Message): readonly (ContentBlock | UnknownBlock)[] {
  const { content } = message as { content?: unknown };
  if (typeof content === 'string') return [{ type: 'text', text: content }];
  if (!Array.isArray(content)) return attachmentsOf(message as unknown as Record<string, unknown>);
  if (content.every(isBlock)) return content;
  return content.map((raw: unknown) => (isBlock(raw) ? raw : { type: 'unknown', raw }));
}

export function callsOf(message: Message): ToolCall[] {
  return message.role === 'assistant' ? blocksOf(message).filter((block) => block.type === 'toolCall') : [];
}

/** These are left out of every request. */
export function isUnsent(message: Message): boolean {
  if (message.role === 'assistant') return message.stopReason === 'error' || message.stopReason === 'aborted';
  return 'excludeFromContext' in message && Boolean(message.excludeFromContext);
}

export function isFailure(message: Message): boolean {
  if (message.role === 'assistant') return message.stopReason === 'error';
  if (message.role === 'toolResult') return message.isError === true;
  return message.role === 'bashExecution' && typeof message.exitCode === 'number' && message.exitCode !== 0;
}

/** What was said or printed, without thinking or tool calls. */
export function textOf(message: Message): string {
  switch (message.role) {
    case 'bashExecution':
      return `$ ${asText(message.command)}\n${asText(message.output)}`;
    case 'branchSummary':
    case 'compactionSummary':
      return asText(message.summary);
    default:
      return blocksOf(message)
        .flatMap((block) => (block.type === 'text' ? block.text : []))
        .join('\n');
  }
}

/** Every string inside a JSON value, in order. */
export function stringsIn(value: unknown): string[] {
  const strings: string[] = [];
  for (const pending = [value]; pending.length > 0;) {
    const next = pending.pop();
    if (typeof next === 'string') strings.push(next);
    else if (typeof next === 'object' && next) for (const inner of Object.values(next)) pending.push(inner);
  }
  return strings.reverse();
}

export function blockText(block: ContentBlock | UnknownBlock): string {
  switch (block.type) {
    case 'text':
      return block.text;
    case 'thinking':
      return block.thinking;
    case 'toolCall':
      return [block.name, ...stringsIn(block.arguments)].join('\n');
    case 'image':
    case 'unknown':
      return '';
  }
}

/** All that the model can read in a message, thinking and tool arguments included. */
export function fullTextOf(message: Message): string {
  return 'content' in message ? blocksOf(message).map(blockText).join('\n') : textOf(message);
}

/** The file that a call works on. */
export function pathOf(call: ToolCall): string {
  return asText(call.arguments?.path) || asText(call.arguments?.file_path);
}

/** A call's most telling argument: its command, its pattern or its file. */
export function subjectOf(call: ToolCall): string {
  const named = asText(call.arguments?.command) || asText(call.arguments?.pattern) || pathOf(call);
  return named || (stringsIn(call.arguments)[0] ?? '');
}

/** A command or a path as it reads from inside the project's folder. */
export function fromProject(subject: string, cwd: unknown): string {
  const folder = asText(cwd);
  return folder.length > 1 ? subject.replace(`cd ${folder} && `, '').replaceAll(`${folder}/`, '') : subject;
}

export function oneLine(text: string, limit = 160): string {
  const line = text
    .trimStart()
    .slice(0, limit * 4)
    .replace(/\s+/g, ' ')
    .trimEnd();
  return line.length > limit ? `${line.slice(0, limit - 1).toWellFormed()}…` : line;
}

export function previewOf(message: Message): string {
  const calls = callsOf(message).map((call) => `${call.name} ${oneLine(subjectOf(call))}`);
  const failure = message.role === 'assistant' ? asText(message.errorMessage) : '';
  return oneLine(textOf(message)) || oneLine(calls.join(' · ')) || oneLine(failure || fullTextOf(message));
}

type MeasureArguments = (value: unknown) => number;

const jsonLength: MeasureArguments = (value) => JSON.stringify(value ?? {}).length;

export function blockChars(block: ContentBlock | UnknownBlock, measure = jsonLength): number {
  if (block.type === 'image') return IMAGE_CHARS;
  return block.type === 'toolCall' ? block.name.length + measure(block.arguments) : blockText(block).length;
}

/** Characters ÷ 4, as Pi and Atomic estimate a message. */
export function roughTokens(message: Message, measure = jsonLength): number {
  let chars = 0;
  for (const block of blocksOf(message)) chars += blockChars(block, measure);
  if (message.role === 'system') {
    chars += stringsIn(message.sections).join('').length + (message.toolsAdded ? measure(message.toolsAdded) : 0);
  } else if (message.role === 'bashExecution') {
    chars += asText(message.command).length + asText(message.output).length;
  } else if ('summary' in message) {
    chars += asText(message.summary).length;
  }
  return Math.ceil(chars / 4);
}

export function withoutColours(output: string): string {
  // eslint-disable-next-line no-control-regex
  return output.replace(/\x1b\[[\d;]*[mK]/g, '');
}
