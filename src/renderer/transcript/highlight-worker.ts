import { createCssVariablesTheme, createHighlighterCore } from 'shiki/core';
import { createJavaScriptRegexEngine } from 'shiki/engine/javascript';
import type { Language, Span } from './highlight.ts';

const GRAMMARS = {
  c: () => import('shiki/langs/c.mjs'),
  csharp: () => import('shiki/langs/csharp.mjs'),
  css: () => import('shiki/langs/css.mjs'),
  diff: () => import('shiki/langs/diff.mjs'),
  go: () => import('shiki/langs/go.mjs'),
  html: () => import('shiki/langs/html.mjs'),
  java: () => import('shiki/langs/java.mjs'),
  json: () => import('shiki/langs/json.mjs'),
  kotlin: () => import('shiki/langs/kotlin.mjs'),
  markdown: () => import('shiki/langs/markdown.mjs'),
  python: () => import('shiki/langs/python.mjs'),
  rust: () => import('shiki/langs/rust.mjs'),
  shellscript: () => import('shiki/langs/shellscript.mjs'),
  sql: () => import('shiki/langs/sql.mjs'),
  swift: () => import('shiki/langs/swift.mjs'),
  toml: () => import('shiki/langs/toml.mjs'),
  tsx: () => import('shiki/langs/tsx.mjs'),
  typescript: () => import('shiki/langs/typescript.mjs'),
  yaml: () => import('shiki/langs/yaml.mjs'),
} satisfies Record<Language, unknown>;

const theme = createCssVariablesTheme({ name: 'coppice', variablePrefix: '--code-' });
const starting = createHighlighterCore({ themes: [theme], engine: createJavaScriptRegexEngine({ forgiving: true }) });

async function answer({ data }: MessageEvent<{ code: string; language: Language }>): Promise<void> {
  let lines: Span[][] | undefined;
  try {
    const shiki = await starting;
    await shiki.loadLanguage(GRAMMARS[data.language]);
    lines = shiki
      .codeToTokensBase(data.code, { lang: data.language, theme: 'coppice', tokenizeMaxLineLength: 1000 })
      .map((tokens) => tokens.map(({ content, color }) => ({ text: content, style: `color:${color}` })));
  } finally {
    postMessage(lines);
  }
}

addEventListener('message', (event: Parameters<typeof answer>[0]) => void answer(event));
