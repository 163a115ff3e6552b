import type { KnownFile } from '../../core/contract/library.ts';
import { fullPath } from '../../core/tools/paths.ts';
import { finder } from '../search/finder.svelte.ts';
import { finderOf, holdsAll, queryWords } from '../../core/text-match.ts';
import { commands, isEnabled } from '../state/commands.svelte.ts';
import { plural, t } from '../state/i18n.svelte.ts';
import { navigation } from '../state/navigation.svelte.ts';
import { Remembered } from '../state/preferences.svelte.ts';
import { library, titleOf } from '../library/library.svelte.ts';
import { groupOf } from './groups.ts';

export interface Choice {
  title: string;
  detail: string;
  binding?: string;
  run: () => unknown;
}

const SHOWN = 100;
const recent = new Remembered<string[]>('palette.recent', []);

const FIRST_AREAS = ['compress.', 'planner.', 'session.'];

function runAndRemember(id: string): void {
  recent.value = [id, ...recent.value.filter((other) => other !== id)].slice(0, 5);
  commands.run(id);
}

/** Those used last come first, then what can be done to the open draft and session. */
export function commandChoices(): Choice[] {
  const rank = (id: string): number =>
    recent.value.indexOf(id) + 1 || 100 + [...FIRST_AREAS, ''].findIndex((area) => id.startsWith(area));
  return commands.all
    .filter((command) => command.id !== 'app.palette' && !command.isMovement && isEnabled(command))
    .sort((a, b) => rank(a.id) - rank(b.id))
    .map((command) => ({
      title: command.title,
      detail: groupOf(command),
      binding: command.keys?.[0],
      run: () => runAndRemember(command.id),
    }));
}

/** Sessions, newest first, then the labels of the open one. */
export function placeChoices(): Choice[] {
  const { session } = navigation;
  const labels = [...(session?.labels ?? [])].map(([id, label]) => ({
    title: label,
    detail: t('Label in this session'),
    run: () => session?.select(session.find(id)),
  }));
  const sessions = library.shown
    .toSorted((a, b) => b.modified - a.modified)
    .map((row) => ({
      title: titleOf(row),
      detail: library.projectName(row.project),
      run: () => navigation.open(row.handle),
    }));
  return [...sessions, ...labels];
}

export function fileChoice({ name, project, sessions }: KnownFile): Choice {
  const count = plural(sessions, '{count} session', '{count} sessions');
  return {
    title: name,
    detail: [t('File history'), library.projectName(project), count].join(' · '),
    run: () => finder.showFile(fullPath(name, project)),
  };
}

/** The choices that have every word. Those whose title starts with the first come before the rest. */
export function matching(choices: Choice[], query: string): Choice[] {
  const words = queryWords(query);
  const [findFirst, matches] = [finderOf(words[0] ?? ''), holdsAll(words)];
  const rank = ({ title }: Choice): number => {
    const at = findFirst(title);
    return at < 0 ? 2 : Math.min(at, 1);
  };
  return choices
    .filter(({ title, detail }) => matches(`${title} ${detail}`))
    .sort((a, b) => rank(a) - rank(b))
    .slice(0, SHOWN);
}
