import { Marked } from 'marked';
import { asText, type Message } from '../session/entry.ts';
import { blocksOf, isFailure, oneLine, subjectOf, textOf, withoutColours } from '../session/message.ts';
import type { Session } from '../session/session.ts';
import { Kind } from '../session/skeleton.ts';
import { storedMessages } from '../session/stored-messages.ts';
import { taleOf, titleOf } from '../story/tale.ts';
import { showControls } from '../transcript/text.ts';
import { inert } from './inert.ts';
import { STYLE } from './html-style.ts';

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

const escaped = (text: string): string => showControls(text).replace(/[<>&"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
const markdown = new Marked({ renderer: { html: ({ text }) => escaped(text), image: ({ raw }) => escaped(raw) } });
const prose = (text: string): string => markdown.parse(inert(text), { async: false });

function folded(title: string, text: string, tone = ''): string {
  return `<details class="${tone}"><summary>${escaped(oneLine(title))}</summary><pre>${escaped(text)}</pre></details>`;
}

function* contentOf(message: Message): Generator<string, void> {
  for (const block of blocksOf(message)) {
    if (block.type === 'text') yield prose(block.text);
    else if (block.type === 'image') yield '<p class="soft">(image)</p>';
    else if (block.type === 'unknown') yield folded('Unknown content', JSON.stringify(block.raw ?? null));
    else if (block.type === 'thinking') yield block.thinking ? folded('Thinking', block.thinking) : '';
    else yield folded(`${block.name} ${subjectOf(block)}`, JSON.stringify(block.arguments ?? {}, null, 2), 'call');
  }
}

function messageOf(message: Message): string {
  const output = (title: string): string =>
    folded(title, withoutColours(textOf(message)), isFailure(message) ? 'result failed' : 'result');
  switch (message.role) {
    case 'user':
      return `<div class="prompt">${[...contentOf(message)].join('')}</div>`;
    case 'assistant': {
      const error = message.errorMessage ? `<p class="failed">${escaped(asText(message.errorMessage))}</p>` : '';
      return [...contentOf(message), error].join('');
    }
    case 'toolResult':
      return output(`${isFailure(message) ? 'Failed' : 'Result'}: ${oneLine(textOf(message).slice(0, 400), 100)}`);
    case 'bashExecution':
      return output(`Shell: ${asText(message.command)}`);
    case 'branchSummary':
      return output('Summary of another branch');
    case 'compactionSummary':
      return output('Compaction');
    case 'custom':
      return output(`Extension: ${asText(message.customType)}`);
    case 'system':
      return '';
    default:
      return folded('Unknown message', JSON.stringify(message, null, 2));
  }
}

function* storyOf(session: Session, branch: Int32Array): Generator<string, void> {
  const starts = [...branch.keys()].filter((depth) => session.skeleton.kind[branch[depth]] === Kind.user);
  yield '<nav><h2>Story</h2><ol>';
  for (const [at, start] of starts.entries()) {
    const { prompt, outcome, deeds } = taleOf(session, branch.subarray(start, starts[at + 1]));
    const files = (deeds?.files ?? []).map(({ path }) => `<code>${escaped(path)}</code>`).join(' ');
    yield `<li><a href="#turn-${at + 1}">${escaped(prompt) || '(no text)'}</a><p>${escaped(outcome)}</p>${files}</li>\n`;
  }
  yield '</ol></nav>';
}

/** A branch as one page with no script: its story, then its original messages. */
export function* htmlOf(session: Session, branch: Int32Array): Generator<string, void> {
  const title = escaped(titleOf(session, branch)) || 'Pi session';
  const started = asText(session.header.timestamp).replace(/T(\d\d:\d\d).*Z$/, ' $1 UTC');
  const about = [asText(session.header.cwd), started].filter(Boolean).join(' · ');
  yield `<!doctype html><html><head><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta http-equiv="x-dns-prefetch-control" content="off"><meta name="referrer" content="no-referrer">
<meta name="viewport" content="width=device-width"><title>${title}</title><style>${STYLE}</style></head>
<body><header><h1>${title}</h1><p class="soft">${escaped(about)}</p></header>`;
  yield* storyOf(session, branch);
  yield '<main>';
  let turn = 0;
  for (const entry of branch) {
    if (session.skeleton.kind[entry] === Kind.user) yield `<h2 id="turn-${++turn}">Turn ${turn}</h2>`;
    for (const message of storedMessages(session.read(entry))) yield `${messageOf(message)}\n`;
  }
  yield '</main></body></html>\n';
}
