import type { PageService } from '../../core/contract/client.ts';
import type { Event } from '../../core/contract/index.ts';
import { rpcOver, type Channel, type Remote } from '../../core/contract/rpc.ts';
import type { Service } from './service.ts';

/** The pages that are connected to the service. */
export class Clients {
  readonly #pages = new Set<Remote<{ tell(event: Event): void }>>();

  get count(): number {
    return this.#pages.size;
  }

  tell(event: Event): void {
    for (const page of this.#pages) void page.tell.asEvent(event);
  }

  /** Answers a page on its channel, until the returned function is called. */
  add(service: Service, channel: Channel): () => void {
    const gone = new AbortController();
    const dispatch: PageService['dispatch'] = (name, input) => service.dispatch(name, input, gone.signal);
    const page = rpcOver<{ tell(event: Event): void }>(channel, { dispatch });
    this.#pages.add(page);
    return () => {
      this.#pages.delete(page);
      gone.abort();
    };
  }
}
