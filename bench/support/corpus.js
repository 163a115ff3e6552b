import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from '../../test/support/script.js';
import { Dice, loadMaterial } from './material.js';

const PROJECTS = 60;
const COMPACT_AT_TOKENS = 180_000;
const CHINESE = ['登录接口偶尔超时，请查一下原因', '把订单模块的测试补全', '这个报错是什么意思', '先不要改数据库结构'];

/** A working session: turns of tool calls, a branch now and then, and a compaction whenever the context fills. */
class Simulation extends Script {
  count = 0;
  #tokens = 3000;
  #turnEnds = [];

  constructor(number, seed, material) {
    const dice = new Dice(number + seed * 1_000_003);
    const start = Date.UTC(2026, 0, 1) + number * 4 * 3600_000;
    super({ cwd: `/home/dev/project-${number % PROJECTS}`, start, id: `${dice.id()}-${dice.id()}` });
    Object.assign(this, { dice, ...material });
  }

  add(body) {
    this.count++;
    this.clock += this.dice.under(7000);
    this.#tokens += Math.min(JSON.stringify(body).length, 50_000) >> 2;
    return super.add({ id: this.dice.id(), ...body });
  }

  assistant(content, fields) {
    const [output, cacheRead] = [50 + this.dice.under(900), this.#tokens];
    const prices = { input: 0, output: output * 15e-6, cacheRead: cacheRead * 3e-7, cacheWrite: 0 };
    const cost = { ...prices, total: prices.output + prices.cacheRead };
    const usage = { input: 0, output, cacheRead, cacheWrite: 0, totalTokens: output + cacheRead, cost };
    return super.assistant(content, { usage, ...fields });
  }

  #say(mean) {
    return this.dice.excerpt(this.dice.oneOf(this.prose), mean);
  }

  #call() {
    const { dice } = this;
    const file = dice.oneOf(this.files);
    const { path } = file;
    const [name, args, text] = [
      () => ['read', { path }, dice.excerpt(file, 7000)],
      () => ['bash', { command: `grep -n ${dice.id().slice(4)} ${path}` }, dice.excerpt(file, 2500)],
      () => [
        'edit',
        { path, edits: [{ oldText: dice.excerpt(file, 500), newText: dice.excerpt(file, 700) }] },
        'Done.',
      ],
    ][dice.under(3)]();
    const image = dice.under(500) === 0 ? [{ type: 'image', data: this.noise, mimeType: 'image/png' }] : [];
    return [name, args, [{ type: 'text', text }, ...image], dice.under(20) === 0];
  }

  #step() {
    const { dice } = this;
    const calls = Array.from({ length: dice.roll() < 0.15 ? 2 + dice.under(3) : 1 }, () => this.#call());
    const thought = () => ({ type: 'thinking', thinking: this.#say(600), thinkingSignature: this.noise.slice(0, 800) });
    const lead = dice.roll() < 0.3 ? [thought()] : [];
    const blocks = calls.map(([name, args]) => ({ type: 'toolCall', id: `toolu_${dice.id()}`, name, arguments: args }));
    this.assistant([...lead, ...blocks], { stopReason: 'toolUse' });
    calls.forEach(([toolName, , content, isError], at) =>
      this.message({ role: 'toolResult', toolCallId: blocks[at].id, toolName, content, isError }),
    );
  }

  turn(forks, compacts) {
    const { dice } = this;
    if (this.#turnEnds.length > 1 && dice.roll() < forks) {
      this.#turnEnds.length -= 1 + dice.under(Math.min(4, this.#turnEnds.length - 1));
      this.leaf = this.#turnEnds.at(-1);
    }
    const prompt = this.user(dice.roll() < 0.1 ? dice.oneOf(CHINESE) : this.#say(250));
    for (let steps = dice.under(10); steps > 0; steps--) this.#step();
    this.#turnEnds.push(this.assistant(this.#say(700)));
    if (!compacts || this.#tokens < COMPACT_AT_TOKENS) return;
    this.#turnEnds = [this.compaction(this.#say(5000), prompt, { tokensBefore: this.#tokens })];
    this.#tokens = 20_000;
  }
}

/** The word that only one session holds, in its last tool result. */
export const needleOf = (number) => `needle${number}end`;

export function writeCorpus(folder, { sessions, entries, exact, forks = 0.08, compacts = true, seed = 0 }) {
  const material = { ...loadMaterial(), noise: new Dice(-2).base64(400_000) };
  for (let number = 0; number < sessions; number++) {
    const session = new Simulation(number, seed, material);
    const { id, timestamp } = session.header;
    const project = join(folder, `--home-dev-project-${number % PROJECTS}--`);
    const file = join(project, `${timestamp.replace(/[:.]/g, '-')}_${id}.jsonl`);
    mkdirSync(project, { recursive: true });
    writeFileSync(file, String(session));

    const length = exact ? entries : session.dice.size(entries, 1.3);
    do {
      session.turn(forks, compacts);
      if (session.count >= length) session.tool('bash', { command: 'git status' }, needleOf(number));
      appendFileSync(file, session.lines());
      session.entries.length = 0;
    } while (session.count < length);
  }
}
