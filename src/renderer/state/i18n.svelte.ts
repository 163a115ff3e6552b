import { format, formFor, type Phrase, type PhraseValues } from '../../core/phrase.ts';
import { chinese } from '../chinese/index.ts';
import { settings } from './preferences.svelte.ts';

const SYSTEM_LANGUAGE = navigator.language;

export function locale(): 'en' | 'zh-CN' {
  const language = settings.language === 'system' ? SYSTEM_LANGUAGE : settings.language;
  return language.startsWith('zh') ? 'zh-CN' : 'en';
}

/** Every sentence in the window goes through here. The English text is the key, so it must be a literal. */
export function t(text: string, values?: PhraseValues): string {
  return say({ text, values });
}

/** A sentence with a number in it: `plural(n, '{count} range', '{count} ranges')`. */
export function plural(count: number, one: string, many: string, values?: PhraseValues): string {
  return t(formFor(count, one, many), { count: count.toLocaleString(locale()), ...values });
}

export function say(phrase: Phrase): string {
  return format(phrase, (text) => (locale() === 'zh-CN' && chinese[text]) || text);
}
