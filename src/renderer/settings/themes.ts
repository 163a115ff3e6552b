import type { Settings } from '../../core/contract/app.ts';
import { t } from '../state/i18n.svelte.ts';

export function themeTitles(): [Settings['theme'], string][] {
  return [
    ['system', t('System')],
    ['light', t('Light')],
    ['dark', t('Dark')],
  ];
}
