import type { Hit } from '../../core/contract/library.ts';
import { t } from '../state/i18n.svelte.ts';
import { navigation } from '../state/navigation.svelte.ts';

/** The search dialog. Its query and its hits outlast it, so that the next hit is one key away. */
class Finder {
  open = $state(false);
  inSession = $state(false);
  text = $state('');
  hits: Hit[] = $state.raw([]);
  cursor = $state(0);

  show(inSession: boolean): void {
    [this.open, this.inSession] = [true, inSession];
  }

  /** The value of a `role:` or `tool:` filter in the query. */
  filter(name: string): string | undefined {
    return new RegExp(`(?:^|\\s)${name}:(\\S+)`).exec(this.text)?.[1];
  }

  setFilter(name: string, value?: string): void {
    const rest = this.text.replace(new RegExp(`(?:^|\\s)${name}:\\S*`, 'g'), '').trimStart();
    this.text = value ? `${name}:${value} ${rest}` : rest;
  }

  move(step: number): void {
    if (this.hits.length > 0) this.cursor = (this.cursor + step + this.hits.length) % this.hits.length;
  }

  async land(): Promise<void> {
    const hit = this.hits[this.cursor];
    if (!hit) return;
    this.open = false;
    navigation.tab = 'transcript';
    await navigation.open(
      hit.session,
      hit.landingId,
      hit.marks.map(([start, end]) => hit.snippet.slice(start, end)),
    );
  }
}

export const finder = new Finder();

export function roleTitle({ role, tool }: Hit): string {
  const titles: Record<Hit['role'], string> = {
    label: t('Label'),
    user: t('Prompt'),
    summary: t('Summary'),
    assistant: t('Reply'),
    thinking: t('Thinking'),
    call: t('{tool} call', { tool }),
    result: t('{tool} output', { tool }),
    other: t('Message'),
  };
  return titles[role];
}
