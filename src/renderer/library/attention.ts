import CirclePause from '@lucide/svelte/icons/circle-pause';
import CircleX from '@lucide/svelte/icons/circle-x';
import Gauge from '@lucide/svelte/icons/gauge';
import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
import { tick, type Component } from 'svelte';
import type { Attention } from '../../core/library/attention.ts';
import type { LibraryRow } from '../../core/library/row.ts';
import { startup } from '../state/backend.ts';
import { commands } from '../state/commands.svelte.ts';
import { t } from '../state/i18n.svelte.ts';
import { navigation } from '../state/navigation.svelte.ts';
import { formatTokens } from '../ui/format.ts';
import { library } from './library.svelte.ts';

interface Look {
  icon: Component;
  tone: string;
  title: string;
  reason: string;
  remedy: string;
}

export function windowShare(row: LibraryRow): string {
  const window = library.windowOf(row);
  const share = Math.round((100 * row.context) / window);
  return t('{share}% of its window: {tokens} of {window} tokens', {
    share,
    tokens: formatTokens(row.context),
    window: formatTokens(window),
  });
}

export function lookOf(attention: Attention, row: LibraryRow): Look {
  switch (attention) {
    case 'damaged': {
      const reason = t('Pi will fail on it, or resume with the wrong history');
      return { icon: TriangleAlert, tone: 'tone-danger', title: t('Damaged'), reason, remedy: t('Check') };
    }
    case 'failing': {
      const reason = t('It ends in an error from the provider');
      return { icon: CircleX, tone: 'tone-danger', title: t('Failing'), reason, remedy: t('Check') };
    }
    case 'full':
      return { icon: Gauge, tone: 'tone-draft', title: t('Full'), reason: windowShare(row), remedy: t('Compress') };
    case 'interrupted': {
      const reason = t('It stopped in the middle of a tool call');
      const remedy = startup.host === 'electron' ? t('Resume') : t('Copy the command');
      return { icon: CirclePause, tone: 'tone-info', title: t('Interrupted'), reason, remedy };
    }
  }
}

export async function remedy(attention: Attention, { handle }: LibraryRow): Promise<void> {
  if (!(await navigation.open(handle))) return;
  if (attention === 'full') navigation.tab = 'compress';
  else {
    // The session's commands come with its panes.
    await tick();
    const resume = startup.host === 'electron' ? 'session.terminal' : 'session.copyCommand';
    commands.run(attention === 'interrupted' ? resume : 'doctor.check');
  }
}
