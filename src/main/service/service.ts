import * as v from 'valibot';
import type { Handlers } from '../../core/contract/define.ts';
import { contract, type CallName, type Contract, type Event } from '../../core/contract/index.ts';
import { failed, type Reply } from '../../core/contract/reply.ts';
import { assertSmallRequest } from '../../core/contract/request-size.ts';
import { refuse } from '../../core/phrase.ts';
import { Marks } from '../library/marks.ts';
import { appHandlers } from './app.ts';
import { carryHandlers } from './carry.ts';
import { companionHandlers } from './companion.ts';
import { compressHandlers } from './compress.ts';
import { doctorHandlers } from './doctor.ts';
import { draftHandlers } from './drafts.ts';
import type { Desktop, Launch } from './host.ts';
import { exportHandlers } from './export.ts';
import { libraryHandlers } from './library.ts';
import { plannerHandlers, sharedTalks } from './planner.ts';
import { sessionHandlers } from './session.ts';
import { storyHandlers } from './story.ts';
import { transcriptHandlers } from './transcript.ts';
import { writeHandlers } from './write.ts';
import { treeHandlers } from './tree.ts';
import { Workspace } from '../workspace/workspace.ts';

export interface Service {
  workspace: Workspace;
  /** Checks a call against the contract and answers it. It never throws. `gone` ends what the caller began. */
  dispatch: (name: unknown, input: unknown, gone?: AbortSignal) => Promise<Reply<unknown>>;
}

export function createService(launch: Launch, send: (event: Event) => void, desktop?: Desktop): Service {
  const workspace = new Workspace({ roots: launch.roots, emit: (name, payload) => send({ name, payload } as Event) });
  const marks = new Marks(workspace);
  const talks = sharedTalks(workspace);
  const handlers: Handlers<Contract> = {
    ...appHandlers(workspace, launch.file, desktop),
    ...sessionHandlers(workspace, desktop),
    ...libraryHandlers(workspace, marks, desktop),
    ...storyHandlers(workspace),
    ...transcriptHandlers(workspace),
    ...treeHandlers(workspace, desktop),
    showMenus: ({ menus }) => desktop?.showMenus(menus),
    ...exportHandlers(workspace, desktop),
    ...writeHandlers(workspace),
    ...carryHandlers(workspace, marks, desktop),
    ...compressHandlers(workspace),
    ...doctorHandlers(workspace),
    ...companionHandlers(workspace),
    ...plannerHandlers(workspace, talks),
    ...draftHandlers(workspace, marks, talks),
  };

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
      return { ok: true, value: await handlers[name as CallName](parsed.output as never, gone) };
    } catch (error) {
      return failed(error);
    }
  }
  return { workspace, dispatch };
}
