import { refOf } from '../../core/context/atoms.ts';
import type { Placed } from '../../core/draft/edit-ranges.ts';
import type { Command } from '../state/commands.svelte.ts';
import { t } from '../state/i18n.svelte.ts';
import type { Workbench } from '../draft/workbench.svelte.ts';
import { DraftTalk } from './talks.svelte.ts';

export function talkOf({ editor }: Workbench): DraftTalk {
  return DraftTalk.of(editor.draft.id);
}

/** Words the request and shows the model. The user sends it. */
export function askForSummary(bench: Workbench, { first, last, summary }: Placed): void {
  const talk = talkOf(bench);
  const range = `${refOf(first)}–${refOf(last)}`;
  talk.typed = summary.trim()
    ? t('Rework the summary of {range}.', { range })
    : t('Write the summary of {range}.', { range });
  talk.isShown = true;
}

export function plannerCommands(bench: Workbench): Command[] {
  const talk = talkOf(bench);
  return [
    {
      id: 'planner.ask',
      title: t('Ask the Agent'),
      keys: ['$mod+i'],
      run: () => {
        talk.isShown = true;
        document.querySelector<HTMLElement>('[name=instruction]')?.focus();
      },
    },
    {
      id: 'planner.summary',
      title: t('Ask the Agent to write this summary'),
      keys: ['a'],
      scope: '.workbench',
      enabled: () => Boolean(bench.active),
      run: () => {
        if (bench.active) askForSummary(bench, bench.active);
      },
    },
    { id: 'planner.stop', title: t('Stop the Agent'), enabled: () => talk.isBusy, run: () => talk.stop() },
    {
      id: 'planner.clear',
      title: t('Start a new talk'),
      enabled: () => talk.state.lines.length > 0,
      run: () => talk.clear(),
    },
  ];
}
