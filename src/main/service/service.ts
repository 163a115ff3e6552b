import * as v from 'valibot';
import type { Handlers } from '../../core/contract/define.ts';
import { contract, type CallName, type Contract, type Event } from '../../core/contract/index.ts';
import { failed, type Reply } from '../../core/contract/reply.ts';
import { assertSmallRequest } from '../../core/contract/request-size.ts';
import { refuse } from '../../core/phrase.ts';
import { Marks } from '../library/marks.ts';
import { appHandlers } from './app.ts';
import type { Desktop, Launch } from './host.ts';
import { libraryHandlers } from './library.ts';
import { Workspace } from '../workspace/workspace.ts';

export interface Service {
  workspace: Workspace;
  /** Checks a call against the contract and answers it. It never throws. `gone` ends what the caller began. */
  dispatch: (name: unknown, input: unknown, gone?: AbortSignal) => Promise<Reply<unknown>>;
}

export function createService(launch: Launch, send: (event: Event) => void, desktop?: Desktop): Service {
  const workspace = new Workspace({ roots: launch.roots, emit: (name, payload) => send({ name, payload } as Event) });
  const marks = new Marks(workspace);
  // A starting window waits for these, so they too load what they seldom need only when it is asked for.
  const first = { ...appHandlers(workspace, launch.file, desktop), ...libraryHandlers(workspace, marks, desktop) };
  let handlers: Partial<Handlers<Contract>> = first;
  let all: Promise<Handlers<Contract>> | undefined;
  async function loadAll(): Promise<Handlers<Contract>> {
    const { laterHandlers } = await import('./later-handlers.ts');
    return (handlers = { ...first, ...laterHandlers(workspace, marks, desktop) });
  }

  const neverGone = new AbortController().signal;
  async function dispatch(name: unknown, input: unknown, gone = neverGone): Promise<Reply<unknown>> {
    try {
      if (typeof name !== 'string' || !Object.hasOwn(contract, name)) refuse('There is no such call.');
      assertSmallRequest(input);
      const parsed = v.safeParse(contract[name as CallName].input, input, { abortEarly: true });
      if (!parsed.success) {
        const [issue] = parsed.issues;
        refuse('Malformed call {name}, at {field}: {cause}', {
          name,
          field: v.getDotPath(issue) ?? '.',
          cause: issue.message.slice(0, 200),
        });
      }
      const handler = handlers[name as CallName] ?? (await (all ??= loadAll()))[name as CallName];
      return { ok: true, value: await handler(parsed.output as never, gone) };
    } catch (error) {
      return failed(error);
    }
  }
  return { workspace, dispatch };
}
