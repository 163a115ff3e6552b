import { Refusal, type Phrase } from '../phrase.ts';
import { CALL_NAMES, type Bridge, type Event } from './index.ts';
import { failed, type Reply } from './reply.ts';
import { rpcOver, type Channel, type Remote } from './rpc.ts';

/** What the service answers on a page's channel. */
export interface PageService {
  dispatch(name: unknown, input: unknown): Promise<Reply<unknown>>;
}

/** A page's connection to the service. Once it has broken, the next call makes a new one. */
export class ServiceClient {
  readonly #open: (onClose: () => void) => Promise<Channel>;
  readonly #whyLost: Phrase;
  readonly #listeners: ((event: Event) => void)[] = [];
  #service?: Promise<Remote<PageService>>;
  #connected?: Remote<PageService>;
  #wasLost = false;

  constructor(open: (onClose: () => void) => Promise<Channel>, whyLost: Phrase) {
    this.#open = open;
    this.#whyLost = whyLost;
  }

  get bridge(): Bridge {
    const calls = CALL_NAMES.map((name) => [name, (input: unknown) => this.#call(name, input)]);
    return {
      calls: Object.fromEntries(calls) as Bridge['calls'],
      listen: (listener) => void this.#listeners.push(listener),
    };
  }

  #call(name: string, input: unknown): Promise<Reply<unknown>> {
    // Sent at once, so that the service works while the page does.
    if (this.#connected) return this.#connected.dispatch(name, input).catch(failed);
    this.#service ??= this.#connect();
    return this.#service.then((service) => service.dispatch(name, input)).catch(failed);
  }

  tell(event: Event): void {
    for (const listener of this.#listeners) listener(event);
  }

  #connect(): Promise<Remote<PageService>> {
    return new Promise((resolve, reject) => {
      let service: Remote<PageService> | undefined;
      let isClosed = false;
      const onClose = (): void => {
        isClosed = true;
        const refusal = new Refusal(this.#whyLost, 'disconnected');
        this.#service = this.#connected = undefined;
        this.#wasLost = true;
        service?.$close(refusal);
        reject(refusal);
      };
      this.#open(onClose).then((channel) => {
        if (isClosed) return;
        service = rpcOver<PageService>(channel, { tell: (event: Event) => this.tell(event) });
        resolve(service);
        // After the calls that have waited, so that none is overtaken.
        queueMicrotask(() => (this.#connected = service));
        if (this.#wasLost) this.tell({ name: 'reconnected', payload: {} });
      }, reject);
    });
  }
}
