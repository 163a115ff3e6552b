import type { ExtensionAPI, ExtensionCommandContext, ExtensionContext } from '@earendil-works/pi-coding-agent';
import { Link, type Successor } from './link.ts';
import { hasLostItsFolder, modelChoiceOf, rereadInPlace, restoreModelChoice } from './reload.ts';

/** By session file. Pi loads every extension afresh on a reload, so these are kept on the process. */
const links = ((globalThis as Record<symbol, unknown>)[Symbol.for('coppice.links')] ??= new Map()) as Map<string, Link>;

/** Tells the app of this session and takes in its changes. Gives the handler of `/coppice reload`. */
export function followApp(pi: ExtensionAPI): (ctx: ExtensionCommandContext) => Promise<void> {
  let link: Link | undefined;
  // A prompt can arrive during a reload: before the new runtime has started, or when the old `ctx` is dead.
  const linkOf = (ctx: ExtensionContext): Link | undefined =>
    link ?? links.get(ctx.sessionManager.getSessionFile() ?? '');

  pi.on('session_start', async (_, ctx) => {
    const file = ctx.sessionManager.getSessionFile();
    if (!file) return;
    link = links.get(file);
    if (link) return void (link.runtime = { pi, ctx });
    link = new Link(file, { pi, ctx });
    links.set(file, link);
    await link.open();
  });
  pi.on('session_shutdown', ({ reason, targetSessionFile }) => {
    if (!link || (reason === 'resume' && targetSessionFile === link.file && link.isReloading)) return;
    links.delete(link.file);
    link.close();
  });

  pi.on('input', (input, ctx) => {
    if (linkOf(ctx)?.keeps(input)) return { action: 'handled' };
    link?.activity.prompted();
    link?.announceWork();
    return { action: 'continue' };
  });
  pi.on('user_bash', async (_, ctx) => {
    const current = linkOf(ctx);
    await current?.untilReleased();
    current?.activity.shellStarted(current.runtime.ctx);
    current?.announceWork();
  });

  const runChanged = (): void => {
    link?.activity.runChanged();
    link?.announceWork();
  };
  pi.on('agent_start', runChanged);
  pi.on('agent_settled', runChanged);
  pi.on('session_before_tree', () => link?.announceWork());
  const compacting = (now: boolean) => (): void => {
    if (link) link.activity.compacting = now;
    link?.announceWork();
  };
  pi.on('session_before_compact', compacting(true));
  pi.on('session_compact', compacting(false));
  pi.on('session_compact_failed', compacting(false));

  return async (ctx) => {
    if (!link) return ctx.ui.notify('This session is not saved, so there is nothing to reload.', 'warning');
    let reloaded = false;
    try {
      if (!ctx.isIdle()) await ctx.waitForIdle();
      const own = link;
      const choice = modelChoiceOf(pi, ctx);
      const withSession = async (fresh: Successor): Promise<void> => {
        const successor = links.get(own.file)?.runtime.pi;
        // No new runtime took the link over, so the extension has been removed since it was loaded.
        if (successor === pi) {
          links.delete(own.file);
          own.handOver(fresh);
        }
        await restoreModelChoice(choice, fresh, successor === pi ? undefined : successor);
      };
      const { cancelled } = hasLostItsFolder(ctx)
        ? await rereadInPlace(ctx, own.file)
        : await ctx.switchSession(own.file, { withSession });
      reloaded = !cancelled;
    } finally {
      link.reloadEnded(reloaded);
    }
  };
}
