import fc from 'fast-check';
import { planChange } from '../../src/core/change/plan.ts';
import { contextAt } from '../../src/core/context/context.ts';
import { sessionOf } from '../../src/core/session/session.ts';
import { oracle } from './pi.js';
import { Script } from './script.js';

export const IMAGE = {
  type: 'image',
  data: 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
  mimeType: 'image/png',
};
export const thinking = (text) => ({ type: 'thinking', thinking: text, thinkingSignature: 'signed' });

/** A word that only one message holds. */
const word = (script) => `word${script.entries.length}x`;
const choose = (items, n) => items[n % items.length];
const inContext = (script) => oracle.buildContextEntries(script.entries, script.leaf);

const STEPS = {
  user: (s, n) => (n % 3 ? s.user(word(s)) : s.message({ role: 'user', content: word(s) })),
  picture: (s) => s.user([{ type: 'text', text: word(s) }, IMAGE]),
  reply: (s, n) => s.assistant([...(n % 4 ? [] : [thinking('hm')]), { type: 'text', text: word(s) }]),
  tools: (s, n) =>
    s.exchange(
      Array.from({ length: 1 + (n % 3) }, (_, at) => [
        'read',
        { path: `${word(s)}${at}.ts` },
        [{ type: 'text', text: `${word(s)}-out${at}` }, ...(n % 5 ? [] : [IMAGE])],
        n % 11 === 0,
      ]),
      choose([[], [], word(s), [thinking(word(s))]], n >> 2),
    ),
  unanswered: (s) => s.exchange([['bash', { command: word(s) }]]),
  aborted: (s, n) => s.assistant(word(s), { stopReason: n % 2 ? 'aborted' : 'error' }),
  bash: (s, n) => s.bash('ls', word(s), n % 2),
  custom: (s) => s.add({ type: 'custom_message', customType: 'note', content: word(s), display: true }),
  system: (s) => s.message({ role: 'system', content: '', sections: { rules: word(s) } }),
  setting: (s) => s.add({ type: 'thinking_level_change', thinkingLevel: 'low' }),
  /** Goes back to the end of an earlier turn. */
  branch: (s, n) => {
    const ends = s.entries.filter(({ message }) => message?.stopReason === 'stop' && !message.coppice);
    const fromId = s.leaf ?? 'root';
    s.leaf = n % 13 ? (choose(ends, n)?.id ?? s.leaf) : null;
    s.add({ type: 'branch_summary', fromId, summary: n % 2 ? word(s) : '' });
  },
  compaction: (s, n) => {
    const sent = oracle.buildSessionProjection(s.entries, s.leaf).entries;
    const starts = sent.filter(
      ({ sourceEntry, messages }) => sourceEntry.type === 'message' && messages[0] && messages[0].role !== 'toolResult',
    );
    const systemMessage = n % 2 ? { role: 'system', content: 'prompt', timestamp: 1 } : undefined;
    s.compaction(word(s), choose(starts, n)?.sourceEntry.id ?? 'none', { systemMessage });
  },
  edit: (s, n) => {
    const target = choose(inContext(s), n);
    const replacement = choose([null, { content: word(s) }, { content: [{ type: 'text', text: word(s) }] }], n >> 3);
    if (target) s.add({ type: 'context_edit', targetId: target.id, replacement });
  },
};

export const WORK = [
  'user',
  'user',
  'reply',
  'reply',
  'tools',
  'tools',
  'tools',
  'tools',
  'picture',
  'unanswered',
  'aborted',
  'bash',
  'custom',
  'system',
  'setting',
];
export const ANYTHING = [...WORK, 'branch', 'compaction', 'edit'];

export const steps = (names, length = 40) =>
  fc.array(fc.tuple(fc.constantFrom(...names), fc.nat(999)), {
    minLength: length >> 2,
    maxLength: length,
    size: 'max',
  });

export function play(script, played) {
  for (const [name, n] of played) STEPS[name](script, n);
  return script;
}

export function scriptOf(played) {
  const script = new Script();
  script.user('the task');
  return play(script, played);
}

export const plain = (value) => JSON.parse(JSON.stringify(value));

export const plainSkeleton = (skeleton) => ({ ...plain(skeleton), ids: skeleton.ids.slice(0, skeleton.count) });

export function contextOf(script, agent) {
  const session = sessionOf(script.entries.slice(), agent);
  return contextAt(session, script.leaf === null ? -1 : session.find(script.leaf));
}

export const messagesOf = (context) => plain(context.items.map((item) => item.message));
/** Pi's context, less the empty replies that tell it a size and that it never sends. */
export const piMessages = (entries, leaf) =>
  plain(oracle.buildSessionContext(entries, leaf).messages).filter(({ coppice }) => !coppice);

let written = 0;

export function plan(script, change, agent, more) {
  const writer = {
    batch: `batch-${++written}`,
    now: '2026-06-02T00:00:00.000Z',
    newId: () => `n${++written}`,
    backupPath: 'copy.bak',
    ...more,
  };
  return planChange(sessionOf(script.entries.slice(), agent), change, writer);
}

/** Makes a change in a script, and gives what was planned. */
export function apply(script, change, agent, writer) {
  const planned = plan(script, change, agent, writer);
  script.entries.push(...plain(planned.entries));
  script.leaf = script.entries.at(-1).id;
  return planned;
}

export const commitOf = (script, ranges = [], deletions = [], mode = 'standard') => ({
  kind: 'commit',
  anchor: script.leaf,
  ranges: ranges.map(([start, end, summary = `summary of ${start}`]) => ({ start, end, topic: 'Topic', summary })),
  deletions,
  mode,
});

/** The results that have no call just before them, and the calls that have no result. */
export function brokenPairs(messages) {
  const orphans = [];
  const calls = new Set();
  let open = new Set();
  for (const message of messages) {
    if (message.role === 'toolResult') {
      if (open.delete(message.toolCallId)) calls.delete(message.toolCallId);
      else orphans.push(message);
    } else if (message.role !== 'system') {
      open = new Set(
        message.role === 'assistant' ? message.content.filter((b) => b.type === 'toolCall').map((b) => b.id) : [],
      );
      for (const id of open) calls.add(id);
    }
  }
  return { orphans, dangling: [...calls] };
}
