import type { AssistantMessage } from '@earendil-works/pi-ai';
import { randomUUID } from 'node:crypto';
import type { ModelChoice } from '../../core/contract/planner.ts';
import { format, phrase, reasonOf, refuse, type Phrase } from '../../core/phrase.ts';
import type { ToolOptions } from '../../core/planner/drafted-context.ts';
import { opening } from '../../core/planner/outline.ts';
import { providerFailure } from '../../core/planner/provider-failure.ts';
import { Replay, wordsOf, type Answer, type Question } from '../../core/planner/question.ts';
import { runTool } from '../../core/planner/run-tool.ts';
import { recap, unstartedTalk, type Line, type Standing, type Talk } from '../../core/planner/talk.ts';
import type { Relayed, RelayedResult } from '../../core/planner/tools.ts';
import { roomIn, SMALLEST_WINDOW, tokensInText } from '../../core/planner/window.ts';
import { readKeepRules } from '../system/keep-rules.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { PiProcess, type PiEvent } from './pi-process.ts';
import type { Subject } from './subject.ts';

/** A talk that rests this long gives up its Pi. The next message starts another. */
const REST_MS = 15 * 60_000;
/** A model that is refused this often in a row is only spending money. */
const MOST_REFUSALS = 25;

/** The answer to a question, or the words that the user wrote instead. With neither, it was skipped. */
interface Reply {
  answer?: Answer;
  words?: string;
}

const NO_ROOM = 'No room for this beside the other results. Use those first, then call again.';

/** Why a run that ends with this reply has failed. */
function faultOf({ stopReason, errorMessage, content }: AssistantMessage): Phrase | undefined {
  if (stopReason === 'error' || stopReason === 'aborted') return providerFailure(errorMessage || stopReason);
  if (stopReason === 'length') return phrase('The model’s reply was cut short. Try again, or choose another model.');
  const saysSomething = content.some((block) => block.type === 'text' && block.text.trim());
  return saysSomething ? undefined : phrase('The model sent an empty reply. Try again, or choose another model.');
}

function optionsFor({ window }: PiProcess): ToolOptions {
  return { pageTokens: roomIn(window).page, keep: readKeepRules(), newKey: randomUUID };
}

/** One planning talk, and the Pi that carries it. */
export class Planner {
  readonly talk: Talk = unstartedTalk();
  readonly #workspace: Workspace;
  readonly #subject: Subject;
  readonly #changed: (talk: Talk) => void;
  #replay = new Replay();
  #pi?: { process: PiProcess; choice: string };
  /** Whatever was begun under another number is void. */
  #run = 0;
  #rest?: NodeJS.Timeout;
  #reply?: Line & { text: string };
  #fault?: Phrase;
  #hasBegun = false;
  /** The tokens of the results that the latest reply has had. */
  #roundTokens = 0;
  /** It stays open when the run is stopped or fails, since the next message may still answer it. */
  #openQuestion?: Question;
  #refusals = 0;
  #resume?: (reply: Reply) => void;

  constructor(workspace: Workspace, subject: Subject, changed: (talk: Talk) => void) {
    this.#workspace = workspace;
    this.#subject = subject;
    this.#changed = changed;
  }

  get #isBusy(): boolean {
    return ['working', 'asking'].includes(this.talk.standing.status);
  }

  /** A message answers the question that the run waits on. At any other point of a run it takes its place. */
  send(choice: ModelChoice, text: string): void {
    this.#replay = new Replay();
    this.talk.lines.push({ kind: 'user', text, question: this.#openQuestion });
    this.#openQuestion = undefined;
    if (this.talk.standing.status === 'asking' && this.#pi?.choice === JSON.stringify(choice)) {
      this.#stand({ status: 'working' });
      return this.#resume?.({ words: text });
    }
    if (this.#isBusy) this.#dropPi();
    void this.#prompt(choice);
  }

  /** Runs the user's last message again in a new Pi. Questions that they have answered are not put again. */
  retry(choice: ModelChoice): void {
    this.#dropPi();
    this.#replay.rewind();
    this.#openQuestion = undefined;
    this.talk.lines.length = this.talk.lines.findLastIndex(({ kind }) => kind === 'user') + 1;
    void this.#prompt(choice);
  }

  answer(id: string, answer?: Answer): void {
    const { standing } = this.talk;
    if (standing.status !== 'asking' || standing.id !== id) refuse('That question is no longer open.');
    if (answer !== undefined) wordsOf(standing.question, answer);
    this.#openQuestion = undefined;
    this.#stand({ status: 'working' });
    this.#resume?.({ answer });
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
    this.#resume?.({});
    this.#pi = this.#resume = undefined;
  }

  async #prompt(choice: ModelChoice): Promise<void> {
    clearTimeout(this.#rest);
    if (this.#pi?.choice !== JSON.stringify(choice)) this.#dropPi();
    const run = this.#run;
    let message = recap(this.#pi ? this.talk.lines.slice(-1) : this.talk.lines);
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
        message = `${await this.#open(process)}\n\n${message}`;
      }
      if (run === this.#run) await this.#pi.process.call('prompt', { message });
    } catch (error) {
      if (run === this.#run) this.#fail(reasonOf(error));
    }
  }

  /** Gives the outline for a new Pi. The first one of a talk starts an empty draft from the suggestion. */
  async #open(process: PiProcess): Promise<string> {
    if (process.window < SMALLEST_WINDOW) {
      refuse('This model’s window of {window} tokens is too small for the Agent, which needs {needed}.', {
        window: process.window,
        needed: SMALLEST_WINDOW,
      });
    }
    const run = this.#run;
    const { text, label, draft } = await this.#subject(optionsFor(process), (drafted) =>
      run === this.#run ? opening(drafted, !this.#hasBegun) : refuse('The run was stopped.'),
    );
    this.#hasBegun = true;
    if (draft) this.talk.lines.push({ kind: 'step', label });
    this.#changed(this.talk);
    return text;
  }

  #take(event: PiEvent, process: PiProcess): void {
    const { talk } = this;
    if (event.type === 'extension_ui_request' && event.method === 'input') {
      const relayed = JSON.parse(event.placeholder ?? '') as Relayed;
      void this.#callTool(relayed, process).then((result) => process.respond(event.id, JSON.stringify(result)));
    } else if (event.type === 'turn_start') {
      this.#reply = undefined;
      this.#roundTokens = 0;
      this.#stand({ status: 'working' });
    } else if (event.type === 'message_update' && event.assistantMessageEvent.type === 'text_delta') {
      if (!this.#reply) talk.lines.push((this.#reply = { kind: 'planner', text: '' }));
      this.#reply.text += event.assistantMessageEvent.delta;
      this.#changed(talk);
    } else if (event.type === 'message_end' && event.message.role === 'assistant') {
      const { usage } = event.message;
      talk.tokens += usage.input + usage.output + usage.cacheRead + usage.cacheWrite;
      talk.cost += usage.cost.total;
      this.#fault = faultOf(event.message);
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
      if (this.#fault) return this.#fail(this.#fault);
      this.#rest = setTimeout(() => this.#dropPi(), REST_MS).unref();
      this.#stand({ status: 'idle' });
    }
  }

  async #callTool({ name, input }: Relayed, process: PiProcess): Promise<RelayedResult> {
    const run = this.#run;
    const add = (line: Line): void => {
      if (run !== this.#run) return;
      this.talk.lines.push(line);
      this.#changed(this.talk);
    };
    try {
      const { text, label, key, offer, question, draft, settled } = await this.#subject(
        optionsFor(process),
        (drafted) => (run === this.#run ? runTool(drafted, name, input) : refuse('The run was stopped.')),
      );
      if (question && run === this.#run) return await this.#ask(question, add);
      const tokens = this.#roundTokens + tokensInText(text);
      const isReading = !draft && !offer;
      if (isReading && this.#roundTokens > 0 && tokens > roomIn(process.window).round) return { text: NO_ROOM };
      this.#roundTokens = tokens;
      add({ kind: 'step', label, key, offer });
      return { text, settled };
    } catch (error) {
      add({ kind: 'step', label: reasonOf(error), refused: true });
      return { text: format(reasonOf(error)), isError: true };
    }
  }

  async #ask(question: Question, add: (line: Line) => void): Promise<RelayedResult> {
    const replay = this.#replay;
    const identity = replay.identify(question, this.#reply?.text ?? '');
    const known = replay.answerTo(identity);
    const { answer, words } = known === undefined ? await this.#waitFor(question) : { answer: known };
    if (words !== undefined) return { text: `The user wrote in reply:\n${words}` };
    add({ kind: 'answer', question, answer, replayed: known !== undefined });
    if (answer === undefined) return { text: 'The user skipped the question. Assume no agreement.', isError: true };
    replay.record(identity, answer);
    return { text: `The user answered:\n${wordsOf(question, answer)}` };
  }

  #waitFor(question: Question): Promise<Reply> {
    return new Promise((resolve) => {
      this.#resume = resolve;
      this.#openQuestion = question;
      this.#stand({ status: 'asking', id: randomUUID(), question });
    });
  }
}
