let sessions = 0;

const text = (content) => (typeof content === 'string' ? [{ type: 'text', text: content }] : content);

/** Writes a version 3 session entry by entry. Each method adds under `leaf` and gives the new entry's id. */
export class Script {
  entries = [];
  leaf = null;

  constructor({ cwd = '/home/dev/shop', start = Date.UTC(2026, 5, 1, 9), ...header } = {}) {
    this.clock = start;
    this.header = {
      type: 'session',
      version: 3,
      id: `session-${++sessions}`,
      timestamp: new Date(start).toISOString(),
      cwd,
      ...header,
    };
  }

  add(body) {
    const id = `e${String(this.entries.length + 1).padStart(7, '0')}`;
    const timestamp = new Date((this.clock += 1000)).toISOString();
    this.entries.push({ type: body.type, id, parentId: this.leaf, timestamp, ...body });
    return (this.leaf = this.entries.at(-1).id);
  }

  message(message) {
    return this.add({ type: 'message', message: { ...message, timestamp: this.clock } });
  }

  user(content) {
    return this.message({ role: 'user', content: text(content) });
  }

  assistant(content, fields = {}) {
    const cost = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, total: 0 };
    const usage = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, totalTokens: 0, cost };
    const model = { api: 'anthropic-messages', provider: 'anthropic', model: 'claude-sonnet-4-5' };
    return this.message({ role: 'assistant', content: text(content), ...model, usage, stopReason: 'stop', ...fields });
  }

  /** `calls` are `[name, arguments, output, isError]`; one with no output gets no result. Gives `{ call, results }`. */
  exchange(calls, lead = [], fields = {}) {
    const blocks = calls.map(([name, args], at) => ({
      type: 'toolCall',
      id: `call_${this.entries.length}_${at}`,
      name,
      arguments: args,
    }));
    const call = this.assistant([...text(lead), ...blocks], { stopReason: 'toolUse', ...fields });
    const results = calls.flatMap(([toolName, , output, isError = false], at) =>
      output === undefined
        ? []
        : this.message({ role: 'toolResult', toolCallId: blocks[at].id, toolName, content: text(output), isError }),
    );
    return { call, results };
  }

  tool(name, args, output, isError) {
    return this.exchange([[name, args, output, isError]]);
  }

  bash(command, output, exitCode = 0) {
    return this.message({ role: 'bashExecution', command, output, exitCode, cancelled: false, truncated: false });
  }

  custom(customType, data) {
    return this.add({ type: 'custom', customType, data });
  }

  compaction(summary, firstKeptEntryId, fields = {}) {
    return this.add({ type: 'compaction', summary, firstKeptEntryId, tokensBefore: 1000, ...fields });
  }

  /** The lines of the entries from position `from` on, to append to a saved file. */
  lines(from = 0) {
    return this.entries
      .slice(from)
      .map((entry) => `${JSON.stringify(entry)}\n`)
      .join('');
  }

  toString() {
    return `${JSON.stringify(this.header)}\n${this.lines()}`;
  }
}
