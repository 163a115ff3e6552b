import { LRUCache } from 'lru-cache';
import workerUrl from './highlight-worker.ts?worker&url';

export interface Span {
  text: string;
  style?: string;
}

/** Each grammar, with the other names and file endings that it serves. */
const NAMES = {
  c: 'h cpp cc hpp c++',
  csharp: 'cs',
  css: 'scss less',
  diff: 'patch',
  go: '',
  html: 'htm xml svg svelte vue',
  java: '',
  json: 'jsonl jsonc json5',
  kotlin: 'kt kts',
  markdown: 'md mdx',
  python: 'py',
  rust: 'rs',
  shellscript: 'sh bash zsh shell',
  sql: '',
  swift: '',
  toml: '',
  tsx: 'jsx',
  typescript: 'ts mts cts js mjs cjs javascript',
  yaml: 'yml',
};
export type Language = keyof typeof NAMES;

const LANGUAGES = new Map(
  Object.entries(NAMES).flatMap(([language, names]) =>
    [language, ...names.split(' ')].filter(Boolean).map((name) => [name, language as Language]),
  ),
);

/** The language of a code fence's name, or of a file's path. */
export function languageOf(name: string): Language | undefined {
  return LANGUAGES.get(name.slice(name.lastIndexOf('.') + 1).toLowerCase());
}

interface Job {
  code: string;
  language: Language;
  done: (lines: Span[][]) => void;
}

/** Code that only scrolls past is not worth the work. */
const DWELL_MS = 200;

const cache = new LRUCache<string, Span[][]>({ maxSize: 1 << 20, sizeCalculation: (_lines, key) => key.length });
const queue = new Set<Job>();
let worker: Worker | undefined;
let isBusy = false;

function next(): void {
  const [job] = queue;
  if (isBusy || !job) return;
  isBusy = true;
  worker ??= new Worker(workerUrl, { type: 'module' });
  worker.onmessage = ({ data: lines }: MessageEvent<Span[][] | undefined>) => {
    if (lines) cache.set(`${job.language}\n${job.code}`, lines);
    if (queue.delete(job) && lines) job.done(lines);
    isBusy = false;
    next();
  };
  worker.postMessage({ code: job.code, language: job.language });
}

/** Colours code in a worker, one piece at a time. The returned function withdraws the request. */
export function highlight(code: string, language: Language, done: Job['done']): (() => void) | undefined {
  const known = cache.get(`${language}\n${code}`);
  if (known) return void done(known);
  const job = { code, language, done };
  const timer = setTimeout(() => {
    queue.add(job);
    next();
  }, DWELL_MS);
  return () => {
    clearTimeout(timer);
    queue.delete(job);
  };
}
