// A plain model of what a context should hold, played beside the real thing. Every text is a word of its own.
import { expect } from 'vitest';
import { historyOf } from '../../src/core/change/history.ts';
import { analysisOf } from '../../src/core/context/analysis.ts';
import { blockInfos } from '../../src/core/context/blocks.ts';
import { recall } from '../../src/core/planner/reading.ts';
import { oracle, piModule } from './pi.js';
import { apply, brokenPairs, commitOf, contextOf, piMessages, thinking } from './random-session.js';
import { Script } from './script.js';

const { prepareCompaction } = await piModule('pi-coding-agent', 'core/compaction/compaction.js');
const { estimateContextTokens } = await piModule('pi-ai', 'utils/estimate.js');
const { convertToLlm } = await piModule('pi-coding-agent', 'core/messages.js');

const OVERHEAD = 20_000;
const choose = (items, n) => items[n % items.length];
const text = (words) => ({ type: 'text', text: words });
const blocksIn = ({ content = [] }) => (Array.isArray(content) ? content : [text(content)]);
const wordsIn = (messages) => JSON.stringify(messages).match(/<[a-z]+\d+>/g) ?? [];
const withoutThinking = (messages) =>
  JSON.stringify(
    messages.map((message) => message.summary ?? blocksIn(message).filter(({ type }) => type !== 'thinking')),
  );

/** What the provider would count. */
const tokensOf = (messages) =>
  OVERHEAD +
  Math.round(
    messages.flatMap((m) => m.summary ?? blocksIn(m).map((b) => b.text ?? b.thinking ?? 'a call')).join('').length / 4,
  );

export class ModelledSession {
  script = new Script();
  /** `{ id, word, call, isGone, foreign, isUnsure, thought }`, in order. */
  messages = [];
  /** What Coppice has done: the blocks by id, and the ids of deleted messages. */
  view = { blocks: {}, deleted: [] };
  /** The views on either side of each change that has not been undone. */
  changes = [];
  /** Every block that a compaction has taken a part of. */
  compacted = new Set();
  secrets = [];
  #words = 0;

  constructor() {
    this.prompt();
  }

  #word(kind) {
    return `<${kind}${++this.#words}>`;
  }

  get #sent() {
    return piMessages(this.script.entries);
  }

  #add(write, fields) {
    const word = this.#word('said');
    this.messages.push({ id: write(`${word}${' and more'.repeat(150)}`), word, ...fields });
    return this.messages.at(-1);
  }

  #reply(blocksFor, fields) {
    const before = this.#sent;
    const thought = { word: this.#word('thought'), after: withoutThinking(before) };
    return this.#add(
      (words) => {
        const content = [thinking(`${thought.word}${' hm'.repeat(100)}`), ...blocksFor(words)];
        const output = tokensOf([{ content }]) - OVERHEAD;
        const usage = { input: tokensOf(before), output, cacheRead: 0, cacheWrite: 0 };
        return this.script.assistant(content, { model: 'claude-opus-5-5', usage, ...fields });
      },
      { thought },
    );
  }

  prompt() {
    this.#add((words) => this.script.user(words));
  }

  /** A prompt and its answer. Every call has the same id, as with a provider that numbers them anew. */
  turn(n) {
    this.prompt();
    for (let calls = n % 4; calls > 0; calls--) {
      const block = (words) => [
        { type: 'toolCall', id: 'read:0', name: 'read', arguments: { path: words.split(' ')[0] } },
      ];
      const call = this.#reply(block, { stopReason: 'toolUse' });
      const result = { role: 'toolResult', toolCallId: 'read:0', toolName: 'read', isError: false };
      call.result = this.#add((words) => this.script.message({ ...result, content: [text(words)] }), { call });
    }
    this.#reply((words) => [text(words)]);
  }

  #blockOver({ id }, view = this.view) {
    return Object.values(view.blocks).find(({ ids }) => ids.includes(id));
  }

  /** Another program masks a message, or omits it. */
  foreign(n) {
    const target = choose(
      this.messages.filter(({ isGone, result }) => !isGone && !result),
      n,
    );
    if (!target) return;
    this.secrets.push(target.foreign?.word ?? target.word);
    target.foreign = { word: n % 3 ? this.#word('masked') : undefined };
    // Its edit may have replaced a summary, or shown a message that we had omitted.
    target.isUnsure = true;
    const replacement = target.foreign.word ? { content: [text(target.foreign.word)] } : null;
    this.script.add({ type: 'context_edit', targetId: target.id, replacement });
    this.#disturb(target);
  }

  /** From here on, reasoning after this message may be stale through no change of ours. */
  #disturb(first) {
    for (const { thought } of this.messages.slice(this.messages.indexOf(first))) if (thought) thought.isUnsure = true;
  }

  /** Pi compacts, at the place that it would choose. */
  compaction(n) {
    const { firstKeptEntryId } = prepareCompaction(this.script.entries, { keepRecentTokens: 300 + n * 3 }) ?? {};
    if (!firstKeptEntryId) return;
    this.script.compaction('earlier work', firstKeptEntryId, {});
    const kept = new Set(oracle.buildContextEntries(this.script.entries).map(({ id }) => id));
    const live = new Set(this.messages.filter(({ isGone }) => !isGone).map(({ id }) => id));
    for (const message of this.messages) message.isGone = !kept.has(message.id) || message.call?.isGone === true;
    this.#disturb(this.messages[0]);
    for (const [id, block] of Object.entries(this.view.blocks)) {
      if (live.has(block.ids[0]) && !kept.has(block.ids[0])) this.compacted.add(id);
    }
  }

  #change(change, next, writer) {
    const planned = apply(this.script, change, 'pi', writer);
    const before = this.view;
    this.view = next(structuredClone(before), planned);
    this.changes.push({ ids: planned.entries.map(({ id }) => id), before, after: this.view });
    return planned;
  }

  commit(n) {
    const { atoms } = analysisOf(contextOf(this.script));
    const first = n % atoms.length;
    const chosen = atoms.slice(first, first + 1 + ((n >> 4) % 4));
    const word = this.#word('summary');
    const ids = chosen.flatMap(({ items }) => items.map(({ id }) => id));
    return this.#change(commitOf(this.script, [[ids[0], ids.at(-1), word]]), (view, { addedBlockIds: [id] }) => {
      view.blocks[id] = { ids, word };
      return view;
    });
  }

  /** Every other deletion is the extension's. */
  deletion(n) {
    const call =
      choose(
        this.messages.filter(({ result, isGone }) => result && !isGone),
        n,
      ) ?? this.messages[0];
    const change = commitOf(this.script, [], [{ kind: 'entry', entryId: call.id }]);
    const next = (view) => ({ ...view, deleted: [...view.deleted, call.id, call.result.id] });
    return this.#change(change, next, { inPi: n % 2 === 0 });
  }

  #blockIds() {
    const position = (id) => this.messages.findIndex((message) => message.id === this.view.blocks[id].ids[0]);
    return Object.keys(this.view.blocks).sort((a, b) => position(a) - position(b));
  }

  restore(n) {
    const blockId = choose(this.#blockIds(), n) ?? 'none';
    return this.#change({ kind: 'restore', blockId }, (view) => {
      const { [blockId]: restored, ...blocks } = view.blocks;
      return { ...view, blocks };
    });
  }

  reword(n) {
    const [blockId = 'none', word] = [choose(this.#blockIds(), n), this.#word('summary')];
    return this.#change({ kind: 'reword', blockId, topic: '', summary: word }, (view) => {
      view.blocks[blockId].word = word;
      return view;
    });
  }

  merge(n) {
    const blockIds = [n, n + 1].map((at) => choose(this.#blockIds(), at) ?? 'none');
    const word = this.#word('summary');
    return this.#change({ kind: 'merge', blockIds, topic: '', summary: word }, (view, { addedBlockIds: [id] }) => {
      const others = Object.entries(view.blocks).filter(([other]) => !blockIds.includes(other));
      const held = new Set(blockIds.flatMap((merged) => view.blocks[merged].ids));
      const ids = this.messages.map((message) => message.id).filter((own) => held.has(own));
      return { ...view, blocks: { ...Object.fromEntries(others), [id]: { ids, word } } };
    });
  }

  /** What a view does to the messages that no compaction has taken. */
  #effectOf(view) {
    const live = this.messages.filter(({ isGone }) => !isGone);
    return live.map((message) => this.#blockOver(message, view)?.word ?? view.deleted.includes(message.id));
  }

  undo() {
    const entryId = historyOf(contextOf(this.script))[0]?.entryId ?? '';
    const isInForce = ({ before, after }) => String(this.#effectOf(before)) !== String(this.#effectOf(after));
    const at = this.changes.findLastIndex(isInForce);
    expect(this.changes[at]?.ids ?? ['']).toContain(entryId);
    const planned = apply(this.script, { kind: 'undo', entryId });
    this.view = this.changes[at].before;
    this.changes.length = at;
    return planned;
  }

  /** The words that the context must hold, in order, and those that it may. */
  #expected() {
    const [sure, unsure] = [[], new Set()];
    const byId = new Map(this.messages.map((message) => [message.id, message]));
    for (const message of this.messages) {
      const { id, word, foreign, isGone, isUnsure } = message;
      const block = this.#blockOver(message);
      const own = foreign ? foreign.word : word;
      if (block?.ids.some((other) => byId.get(other).isGone || byId.get(other).isUnsure)) unsure.add(block.word);
      else if (block?.ids[0] === id) sure.push(block.word);
      const isHidden = block || this.view.deleted.includes(id) || (message.call && this.#blockOver(message.call));
      if (isUnsure && (isHidden || isGone)) unsure.add(own);
      else if (!isGone && !isHidden && own) sure.push(own);
    }
    return { sure, unsure };
  }

  /** `planned` is given if the latest step was a change of ours. */
  check(planned) {
    const sent = this.#sent;
    const words = wordsIn(sent);
    const { sure, unsure } = this.#expected();
    expect(words.filter((word) => !word.startsWith('<thought') && !unsure.has(word))).toEqual(sure);
    expect(new Set(words).size).toBe(words.length);
    expect(wordsIn(brokenPairs(sent).orphans).filter((word) => !unsure.has(word))).toEqual([]);

    // Reasoning is sent if and only if all before it is as it was.
    for (const message of this.messages.filter(({ thought, foreign }) => thought && !thought.isUnsure && !foreign)) {
      const at = sent.findIndex((other) => JSON.stringify(other).includes(message.word));
      const isGood = at >= 0 && withoutThinking(sent.slice(0, at)) === message.thought.after;
      if (words.includes(message.thought.word)) expect(isGood).toBe(true);
      else if (isGood)
        expect(
          this.messages.some(({ thought }) => thought && !words.includes(thought.word) && thought !== message.thought),
        ).toBe(true);
    }

    const context = contextOf(this.script);
    const listed = blockInfos(context).map(({ id }) => id);
    expect(listed).toEqual(expect.arrayContaining([...this.compacted]));
    const recalled = listed.flatMap((block) => wordsIn(recall(context, { block }, Infinity)));
    expect([...words, ...recalled].filter((word) => this.secrets.includes(word))).toEqual([]);

    if (!planned || planned.entries[0].data?.coppice) return;
    const { messages } = oracle.buildSessionContext(this.script.entries);
    const { tokens, lastUsageIndex } = estimateContextTokens(convertToLlm(messages));
    if (lastUsageIndex !== null) expect(Math.abs(tokens - tokensOf(sent))).toBeLessThan(tokensOf(sent) * 0.05);
  }
}
