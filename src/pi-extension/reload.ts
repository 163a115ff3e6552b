import type {
  ExtensionAPI,
  ExtensionCommandContext,
  ExtensionContext,
  SessionManager,
} from '@earendil-works/pi-coding-agent';
import { existsSync } from 'node:fs';

interface ModelChoice {
  model: ExtensionContext['model'];
  thinkingLevel: ReturnType<ExtensionAPI['getThinkingLevel']>;
}

export function modelChoiceOf(pi: ExtensionAPI, { model }: ExtensionContext): ModelChoice {
  return { model, thinkingLevel: pi.getThinkingLevel() };
}

/** A switch of session takes Pi back to the model of its command line. Without `pi`, the user can only be told. */
export async function restoreModelChoice(
  { model, thinkingLevel }: ModelChoice,
  ctx: ExtensionContext,
  pi: ExtensionAPI | undefined,
): Promise<void> {
  if (model && (ctx.model?.provider !== model.provider || ctx.model.id !== model.id)) {
    const isRestored = await pi?.setModel(model);
    if (!isRestored) ctx.ui.notify(`After the reload Pi no longer uses ${model.id}. Choose it with /model.`, 'warning');
  }
  if (pi && pi.getThinkingLevel() !== thinkingLevel) pi.setThinkingLevel(thinkingLevel);
}

/** Pi switches to such a session only after asking in its terminal, each time, where to work. */
export function hasLostItsFolder({ sessionManager }: ExtensionContext): boolean {
  const cwd = sessionManager.getHeader()?.cwd;
  return Boolean(cwd) && !existsSync(cwd as string);
}

/** Reads the file into the running session, and has Pi go from where it was to the file's end, as `/tree` would. */
export async function rereadInPlace(ctx: ExtensionCommandContext, file: string): Promise<{ cancelled: boolean }> {
  const manager = ctx.sessionManager as SessionManager;
  const known = manager.getLeafId();
  manager.setSessionFile(file);
  const last = manager.getLeafId();
  if (last === null || last === known) return { cancelled: false };
  if (known === null) manager.resetLeaf();
  else manager.branch(known);
  return ctx.navigateTree(last);
}
