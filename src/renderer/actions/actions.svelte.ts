import type { Api } from '../../core/contract/index.ts';
import { isPrompt } from '../../core/graph/branches.ts';
import type { Entry, ImageBlock } from '../../core/session/entry.ts';
import { blocksOf, textOf } from '../../core/session/message.ts';
import { storedMessages } from '../../core/session/stored-messages.ts';
import { backend, startup } from '../state/backend.ts';
import { t } from '../state/i18n.svelte.ts';
import { navigation } from '../state/navigation.svelte.ts';
import type { OpenSession } from '../state/open-session.svelte.ts';
import { toasts } from '../state/toasts.svelte.ts';
import { tidyPath } from '../library/library.svelte.ts';
import { copy } from '../transcript/reading.svelte.ts';

export interface Prompt {
  text: string;
  images: ImageBlock[];
}

/** The prompt that a resume or a fork stopped before. It outlives the session that it came from. */
export const handedBack: { prompt?: Prompt } = $state({});

/** What an entry says, if it is a prompt that Pi would continue from before. */
export async function promptAt({ view, skeleton }: OpenSession, entry: number): Promise<Prompt | undefined> {
  if (!isPrompt(skeleton, entry)) return undefined;
  const [{ json }] = await backend.bodies({ view, entries: [entry], whole: true });
  const messages = json ? storedMessages(JSON.parse(json) as Entry) : [];
  return {
    text: messages.map(textOf).join(''),
    images: messages.flatMap(blocksOf).filter((block) => block.type === 'image'),
  };
}

/** The second click of a double one may come while the copy is made, or just after, in the copy. */
const DOUBLE_CLICK_MS = 500;
let branchesAgainAt = 0;

export async function branchOff(session: OpenSession, how: 'fork' | 'clone', entry: number): Promise<void> {
  if (performance.now() < branchesAgainAt) return;
  const soonest = performance.now() + DOUBLE_CLICK_MS;
  branchesAgainAt = Infinity;
  try {
    const prompt = how === 'fork' ? await promptAt(session, entry) : undefined;
    const made = await toasts.during(
      t('Copying the session…'),
      backend.copySession({ view: session.view, how, entryId: session.skeleton.ids.of(entry) }),
    );
    if (!(await navigation.open(made.session))) return;
    handedBack.prompt = prompt;
    toasts.show({ text: t('You are now in a new session. The original is unchanged.') });
  } finally {
    branchesAgainAt = soonest;
  }
}

export async function exportBranch(request: Parameters<Api['exportBranch']>[0]): Promise<void> {
  const exported = await toasts.during(t('Exporting the branch…'), backend.exportBranch(request));
  if (!exported) return;
  if (exported.text === undefined)
    return toasts.show({ text: t('Saved as {path}', { path: tidyPath(exported.name) }) });
  const href = URL.createObjectURL(new Blob([exported.text]));
  Object.assign(document.createElement('a'), { href, download: exported.name }).click();
  URL.revokeObjectURL(href);
}

export async function copyCommand({ view }: OpenSession): Promise<void> {
  await copy(await backend.resumeCommand({ view }));
}

export function openTerminal({ view }: OpenSession): Promise<void> {
  return backend.openTerminal({ view });
}

/** The way into a session's agent. A browser cannot open a terminal. */
export function startAction(session: OpenSession): { title: string; run: () => Promise<void> } {
  return startup.host === 'electron'
    ? { title: t('Open in a terminal'), run: () => openTerminal(session) }
    : { title: t('Copy the command'), run: () => copyCommand(session) };
}
