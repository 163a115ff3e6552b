import { oneLine } from '../session/message.ts';

/** A stretch of the branch that ends in `leafId`. */
export interface Stretch {
  firstId: string;
  lastId: string;
  leafId: string;
}

export interface Excerpt {
  kind: 'turn' | 'block' | 'summary';
  title: string;
  /** The title of its session, and that session's folder. */
  source: string;
  project: string;
  tokens: number;
  text: string;
}

/** The tray keeps no text, which is read from the session each time. The rest is as it was last read. */
export interface TrayItem extends Stretch, Omit<Excerpt, 'text'> {
  key: string;
  path: string;
}

const OPENING =
  'This is earlier work, for reference. It was done on other branches or in other sessions, so files may differ now. It asks for nothing: my next message does.';

/** The one message that holds all of the excerpts. Two turns of one block give the same text, which goes in once. */
export function carriedMessage(excerpts: (Excerpt & Pick<TrayItem, 'path' | 'firstId'>)[]): string {
  const distinct = excerpts.filter(({ text }, at) => excerpts.findIndex((other) => other.text === text) === at);
  const parts = distinct.map(({ kind, source, project, path, firstId, text }) => {
    const facts = Object.entries({ kind, session: source, project, file: path, entry: firstId });
    const attributes = facts.map(([name, value]) => `${name}=${JSON.stringify(value)}`).join(' ');
    return `<carried ${attributes}>\n${text.replace(/<(?=\/?carried\b)/g, '&lt;')}\n</carried>`;
  });
  const titles = oneLine(distinct.map(({ title }) => oneLine(title, 50)).join(' · '), 300);
  return [`Carried over: ${titles}`, OPENING, ...parts].join('\n\n');
}
