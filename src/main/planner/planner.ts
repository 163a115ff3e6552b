import { randomUUID } from 'node:crypto';
import type { ModelChoice } from '../../core/contract/planner.ts';
import { format, phrase, reasonOf, refuse, type Phrase } from '../../core/phrase.ts';
import { Replay, wordsOf, type Answer, type Question } from '../../core/planner/question.ts';
import { runTool } from '../../core/planner/run-tool.ts';
import { providerFailure, recap, unstartedTalk, type Line, type Standing, type Talk } from '../../core/planner/talk.ts';
import type { Relayed, RelayedResult } from '../../core/planner/tools.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { PiProcess, type PiEvent } from './pi-process.ts';
import type { Subject } from './subject.ts';

/** A talk that rests this long gives up its Pi. The next message starts another. */
const REST_MS = 15 * 60_000;
/** A model that is refused this often in a row is only spending money. */
const MOST_REFUSALS = 25;

/** One planning talk, and the Pi that carries it. */
export class Planner {
  readonly talk: Talk = unstartedTalk();
  readonly #workspace: Workspace;
  readonly #subject: Subject;
  readonly #changed: (talk: Talk) => void;
  #requested = new Set<string>();
  #replay = new Replay();
  #pi?: { process: PiProcess; choice: string };
  /** Whatever was begun under another number is void. */
  #run = 0;
  #rest?: NodeJS.Timeout;
  #reply?: Line & { text: string };
  #complaint?: string;
  #refusals = 0;
  #resume?: (answer?: Answer) => void;

  constructor(workspace: Workspace, subject: Subject, changed: (talk: Talk) => void) {
    this.#workspace = workspace;
    this.#subject = subject;
    this.#changed = changed;
  }

  get #isBusy(): boolean {
    return ['working', 'asking'].includes(this.talk.standing.status);
  }

  /** A message in the middle of a run takes its place. `about` lets the planner write that range's summary. */
  send(choice: ModelChoice, text: string, about?: string): void {
    if (this.#isBusy) this.#dropPi();
    if (about) this.#requested.add(about);
    this.#replay = new Replay();
    this.talk.lines.push({ kind: 'user', text });
    void this.#prompt(choice);
  }

  /** Runs the user's last message again in a new Pi. Questions that they have answered are not put again. */
  retry(choice: ModelChoice): void {
    this.#dropPi();
    this.#replay.rewind();
    this.talk.lines.length = this.talk.lines.findLastIndex(({ kind }) => kind === 'user') + 1;
    void this.#prompt(choice);
  }

  answer(id: string, answer?: Answer): void {
    const { standing } = this.talk;
    if (standing.status !== 'asking' || standing.id !== id) refuse('That question is no longer open.');
    if (answer !== undefined) wordsOf(standing.question, answer);
    this.#stand({ status: 'working' });
    this.#resume?.(answer);
  }

  stop(): void {
    this.#dropPi();
    if (this.#isBusy) this.#stand({ status: 'stopped' });
  }

  #stand(standing: Standing): void {
    this.talk.standing = standing;
    this.#changed(this.talk);
  }

  #fail(reason: Phrase): void {
    this.#dropPi();
    if (this.#isBusy) this.#stand({ status: 'failed', reason });
  }

  #dropPi(): void {
    this.#run++;
    clearTimeout(this.#rest);
    this.#pi?.process.close();
    this.#resume?.();
    this.#pi = this.#resume = undefined;
  }

  async #prompt(choice: ModelChoice): Promise<void> {
    clearTimeout(this.#rest);
    if (this.#pi?.choice !== JSON.stringify(choice)) this.#dropPi();
    const run = this.#run;
    const message = recap(this.#pi ? this.talk.lines.slice(-1) : this.talk.lines);
    this.#refusals = 0;
    this.#stand({ status: 'working' });
    try {
      if (!this.#pi) {
        const process = await PiProcess.start(this.#workspace, choice);
        if (run !== this.#run) return process.close();
        this.#pi = { process, choice: JSON.stringify(choice) };
        process.onEvent = (event) => this.#take(event, process);
        void process.ended.then((cause) => {
          if (run === this.#run) this.#fail(cause.phrase);
        });
      }
      await this.#pi.process.call('prompt', { message });
    } catch (error) {
      if (run === this.#run) this.#fail(reasonOf(error));
    }
  }

  #take(event: PiEvent, process: PiProcess): void {
    const { talk } = this;
    if (event.type === 'extension_ui_request' && event.method === 'input') {
      const relayed = JSON.parse(event.placeholder ?? '') as Relayed;
      void this.#callTool(relayed).then((result) => process.respond(event.id, JSON.stringify(result)));
    } else if (event.type === 'turn_start') {
      this.#reply = undefined;
      this.#stand({ status: 'working' });
    } else if (event.type === 'message_update' && event.assistantMessageEvent.type === 'text_delta') {
      if (!this.#reply) talk.lines.push((this.#reply = { kind: 'planner', text: '' }));
      this.#reply.text += event.assistantMessageEvent.delta;
      this.#changed(talk);
    } else if (event.type === 'message_end' && event.message.role === 'assistant') {
      const { usage, stopReason, errorMessage = '' } = event.message;
      talk.tokens += usage.input + usage.output + usage.cacheRead + usage.cacheWrite;
      talk.cost += usage.cost.total;
      this.#complaint =
        stopReason === 'error' ? errorMessage : stopReason === 'length' ? 'its reply was cut short' : undefined;
      this.#changed(talk);
    } else if (event.type === 'tool_execution_end') {
      this.#refusals = event.isError ? this.#refusals + 1 : 0;
      if (this.#refusals >= MOST_REFUSALS)
        this.#fail(phrase('The Agent kept making calls that were refused, so it was stopped.'));
    } else if (event.type === 'auto_retry_start') {
      const delay = phrase('The provider failed. Pi tries again in {seconds} s.', {
        seconds: Math.ceil(event.delayMs / 1000),
      });
      this.#stand({ status: 'working', delay });
    } else if (event.type === 'agent_settled') {
      if (this.#complaint !== undefined) return this.#fail(providerFailure(this.#complaint));
      this.#rest = setTimeout(() => this.#dropPi(), REST_MS).unref();
      this.#stand({ status: 'idle' });
    }
  }

  async #callTool({ name, input, pageChars }: Relayed): Promise<RelayedResult> {
    const run = this.#run;
    const add = (line: Line): void => {
      if (run !== this.#run) return;
      this.talk.lines.push(line);
      this.#changed(this.talk);
    };
    try {
      const options = { pageChars, requested: this.#requested, newKey: randomUUID };
      const { text, label, key, offer, question } = await this.#subject(options, (drafted) =>
        run === this.#run ? runTool(drafted, name, input) : refuse('The run was stopped.'),
      );
      if (!question || run !== this.#run) {
        add({ kind: 'step', label, key, offer });
        return { text };
      }
      const line = await this.#ask(question);
      add(line);
      if (line.answer === undefined)
        return { text: 'The user skipped the question. Assume no agreement.', isError: true };
      return { text: `The user answered:\n${wordsOf(question, line.answer)}` };
    } catch (error) {
      add({ kind: 'step', label: reasonOf(error), refused: true });
      return { text: format(reasonOf(error)), isError: true };
    }
  }

  async #ask(question: Question): Promise<Line & { kind: 'answer' }> {
    const replay = this.#replay;
    const identity = replay.identify(question, this.#reply?.text ?? '');
    const known = replay.answerTo(identity);
    if (known !== undefined) return { kind: 'answer', question, answer: known, replayed: true };
    const answer = await new Promise<Answer | undefined>((resolve) => {
      this.#resume = resolve;
      this.#stand({ status: 'asking', id: randomUUID(), question });
    });
    if (answer !== undefined) replay.record(identity, answer);
    return { kind: 'answer', question, answer };
  }
}
