import type { ExtensionAPI, ExtensionCommandContext } from '@earendil-works/pi-coding-agent';
import { recall, RECALL_PARAMETERS, type RecallRequest } from '../core/planner/reading.ts';
import { compactsAutomatically, setAutoCompact } from '../main/companion/channel.ts';
import { compactAutomatically } from './auto-compact.ts';
import { branchOf, contextOf } from './branch.ts';
import { followApp } from './follow-app.ts';
import { appOpener } from './open-app.ts';
import { projectRequests } from './projection.ts';
import { compactByCommand } from './verbatim.ts';

const RECALL_PAGE_CHARS = 24_000;

const SUBCOMMANDS = {
  compact: 'Cut what is least useful and keep the rest word for word; add a percentage to free',
  'auto on': 'Do that in place of automatic summaries',
  'auto off': 'Leave automatic compaction to Pi',
  reload: 'Read the session file again',
};

export default function companion(pi: ExtensionAPI): void {
  const reload = followApp(pi);
  const openApp = appOpener(pi);
  projectRequests(pi);
  compactAutomatically(pi);

  pi.registerTool({
    name: 'coppice_recall',
    label: 'Recall',
    description:
      'Read what was taken out of this conversation: the messages behind a "[Midcompact summary c0001]", or the ' +
      'lines behind a "[… 12 lines cut]". Find them with query (a path, command or name), then read the block or ' +
      'entry that it gives. With no arguments it lists the blocks.',
    parameters: RECALL_PARAMETERS,
    execute: async (_id, request, _signal, _update, ctx) => {
      const text = recall(contextOf(branchOf(ctx)), request as RecallRequest, RECALL_PAGE_CHARS);
      return { content: [{ type: 'text', text }], details: {} };
    },
  });

  async function run(args: string, ctx: ExtensionCommandContext): Promise<void> {
    const words = args.trim().replace(/\s+/g, ' ');
    if (words === '') return openApp(ctx);
    if (words === 'reload') return reload(ctx);
    const compact = /^compact(?: ([1-9]\d?)%?)?$/.exec(words);
    if (compact) return compactByCommand(pi, ctx, Number(compact[1] ?? 50) / 100);
    if (!/^auto( on| off)?$/.test(words)) {
      return ctx.ui.notify('Use /coppice, /coppice compact [1-99], /coppice auto on|off or /coppice reload.', 'error');
    }
    if (words !== 'auto') setAutoCompact(words === 'auto on');
    ctx.ui.notify(`Automatic verbatim compaction is ${compactsAutomatically() ? 'on' : 'off'}.`, 'info');
  }

  pi.registerCommand('coppice', {
    description: 'Open this session in Coppice, or compact it verbatim',
    getArgumentCompletions: (prefix) =>
      Object.entries(SUBCOMMANDS)
        .filter(([value]) => prefix && value.startsWith(prefix))
        .map(([value, description]) => ({ value, label: value, description })),
    handler: run,
  });
}
