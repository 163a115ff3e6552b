import { entryIdsOf } from '../../core/context/atoms.ts';
import { blockInfos, originalsOf, recallableBlocks, requireBlock } from '../../core/context/blocks.ts';
import { contextAt, type Context } from '../../core/context/context.ts';
import { analysisOf } from '../../core/context/analysis.ts';
import { modelView } from '../../core/context/model-view.ts';
import { compactCount, sumOf } from '../../core/figures.ts';
import { messageKey } from '../../core/midcompact/message-key.ts';
import { transactionAt } from '../../core/midcompact/transaction.ts';
import { refuse } from '../../core/phrase.ts';
import type { Message } from '../../core/session/entry.ts';
import { fullTextOf, oneLine, previewOf } from '../../core/session/message.ts';
import { requireEntry, type Session } from '../../core/session/session.ts';
import { isOnPath, tipOf } from '../../core/session/tree.ts';
import type { SessionFile } from '../sessions/session-file.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { CommonOptions } from './command.ts';
import { inert, note, print } from './output.ts';
import { bearsMessage } from '../../core/context/window.ts';

export interface AtLeaf {
  leaf?: string;
}

export function openFile({ sessions, handles }: Workspace, path: string): Promise<SessionFile> {
  return sessions.open(handles.grantFile(path));
}

/** The entry with an id, or else where Pi resumes. It warns of damage, which may have moved that. */
export function leafOf(session: Session, id: string | undefined): number {
  const { faults, unlinked } = session.skeleton;
  if (faults.length > 0 || Object.keys(unlinked).length > 0) {
    note('This session has unreadable lines or missing entries. coppice doctor names them.');
  }
  return id === undefined ? tipOf(session.skeleton) : requireEntry(session, id);
}

/** Lends the context at an entry, or else where Pi resumes, with that entry's id. */
export function useContext<Result>(
  file: SessionFile,
  id: string | undefined,
  work: (context: Context, leaf: string | null) => Result,
): Result {
  return file.use((session) => {
    const leaf = leafOf(session, id);
    return work(contextAt(session, leaf), session.skeleton.ids.of(leaf) ?? null);
  });
}

function transcript(messages: Message[]): string[] {
  return messages.map((message) => `── ${message.role} ──\n${fullTextOf(message)}\n`);
}

export async function context(workspace: Workspace, options: AtLeaf & CommonOptions, path: string): Promise<void> {
  useContext(await openFile(workspace, path), options.leaf, ({ items }, leaf) => {
    const messages = items.map((item) => item.message);
    print(options.json, { leaf, messages }, () => transcript(messages));
  });
}

export async function atoms(workspace: Workspace, options: AtLeaf & CommonOptions, path: string): Promise<void> {
  useContext(await openFile(workspace, path), options.leaf, (context) => {
    const { atoms: all, tokensOf } = analysisOf(context);
    const rows = all.map((atom) => ({
      ref: atom.ref,
      kind: atom.kind,
      compressible: !atom.protection,
      entryIds: entryIdsOf(atom),
      messageKeys: options.json ? atom.items.map((item) => messageKey(item.message)) : [],
      tokens: sumOf(atom.items, tokensOf),
      preview: previewOf(atom.items[0].message),
    }));
    print(options.json, rows, () =>
      rows.map(({ ref, kind, compressible, tokens, preview }) =>
        [
          ref,
          kind.padEnd(13),
          compactCount(tokens).padStart(5),
          oneLine(`${compressible ? '' : '(protected) '}${preview}`, 80),
        ].join('  '),
      ),
    );
  });
}

export async function status(workspace: Workspace, options: AtLeaf & CommonOptions, path: string): Promise<void> {
  const file = await openFile(workspace, path);
  const marks = new (await import('../library/marks.ts')).Marks(workspace);
  marks.see(file.path, file.sessionId);
  marks.follow();
  useContext(file, options.leaf, (context, leaf) => {
    const { session } = context;
    const blocks = blockInfos(context).map(({ id, topic, summary, standing }) => ({ id, topic, summary, standing }));
    const open = transactionAt(session, context.leaf);
    const own = workspace.drafts
      .of(file.path)
      .find(
        ({ anchor }) => session.find(anchor) >= 0 && isOnPath(session.skeleton, session.find(anchor), context.leaf),
      );
    const terminal = open && { source: 'terminal', anchor: open.data.anchorEntryId, ranges: [], ...open.draft?.data };
    const draft =
      (own && { source: 'app', anchor: own.anchor, ranges: own.ranges, deletions: own.deletions, trims: own.trims }) ??
      terminal ??
      null;
    const tokens = analysisOf(context).size;
    const { rows } = modelView(context);
    const trimmed = rows.filter((row) => row.type === 'message' && row.trimmed).length;
    const deleted = sumOf(rows, (row) => (row.type === 'deleted' ? row.entries.length : 0));
    print(options.json, { leaf, tokens, blocks, deleted, trimmed, draft }, () => [
      `At ${leaf ?? 'the start'}, the context is about ${compactCount(tokens)} tokens.`,
      ...blocks.map(
        ({ id, topic, summary, standing }) =>
          `${id}  ${standing}  ${oneLine(topic ? `${topic}: ${summary}` : summary, 90)}`,
      ),
      ...(blocks.length > 0 ? [] : ['Nothing is summarised on this branch.']),
      ...(trimmed > 0 ? [`Trimmed messages: ${trimmed}.`] : []),
      ...(deleted > 0 ? [`Deleted messages: ${deleted}.`] : []),
      ...(blocks.some(({ standing }) => standing === 'extension-only' || standing === 'unmatched')
        ? ['Stock Pi does not send all of these summaries. Run coppice mend FILE, and it will.']
        : []),
      draft
        ? `A draft from the ${draft.source} is open at ${draft.anchor}. Ranges: ${draft.ranges.length}.`
        : 'No draft is open.',
    ]);
  });
}

export async function recall(
  workspace: Workspace,
  options: AtLeaf & CommonOptions,
  path: string,
  id: string,
): Promise<void> {
  useContext(await openFile(workspace, path), options.leaf, (context) => {
    const { session } = context;
    const isEntry = session.find(id) >= 0 && bearsMessage(session.skeleton.kind[session.find(id)]);
    if (!isEntry && !/^c\d+$/.test(id)) refuse('This session has no block or message {id}.', { id });
    const messages = originalsOf(session, isEntry ? { entryIds: [id] } : requireBlock(recallableBlocks(context), id));
    print(options.json, { messages }, () => transcript(messages));
  });
}

export interface ExportOptions extends AtLeaf {
  jsonl?: boolean;
  html?: boolean;
  raw?: boolean;
  mask?: string[];
}

export async function exportBranch(workspace: Workspace, options: ExportOptions, path: string): Promise<void> {
  const file = await openFile(workspace, path);
  const [{ exportedText }, { share }] = await Promise.all([
    import('../export/export.ts'),
    import('../export/share.ts'),
  ]);
  const leafId =
    options.leaf ??
    file.use(({ skeleton }) => skeleton.ids.of(skeleton.count - 1)) ??
    refuse('The session has no entries.');
  const format = options.jsonl ? 'jsonl' : options.html ? 'html' : 'md';
  await share(file, { leafId, sharing: { raw: options.raw, words: options.mask } }, (shared) => {
    for (const piece of exportedText(shared, file.path, format)) {
      process.stdout.write(process.stdout.isTTY ? inert(piece) : piece);
    }
    for (const { kind, sample, count } of shared.maskings) note(`Masked ${count}×: ${kind} ${oneLine(sample)}`);
  });
}
