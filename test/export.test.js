import fc from 'fast-check';
import { marked } from 'marked';
import { execFileSync } from 'node:child_process';
import { chmodSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import which from 'which';
import { fileNameFor } from '../src/core/export/file-name.ts';
import { inert } from '../src/core/export/inert.ts';
import { markdownOf } from '../src/core/export/markdown.ts';
import { resumeCommand } from '../src/core/export/resume-command.ts';
import { sessionOf } from '../src/core/session/session.ts';
import { pathTo } from '../src/core/session/tree.ts';
import { exportBranch } from '../src/main/export/export.ts';
import { Home } from './support/home.js';
import { Script } from './support/script.js';

let home;
beforeEach(() => void (home = new Home()));
afterEach(() => home.remove());

function markdown(script) {
  const session = sessionOf(script.entries);
  return [...markdownOf(session, pathTo(session.skeleton, script.entries.length - 1))].join('');
}

describe('Markdown', () => {
  test('keeps ordinary formatting', () => {
    const text = '# Plan\n\n- use `Array<T>`\n- see [docs](https://example.com)\n\n```ts\nlet a: A<B>;\n```';
    expect(inert(text)).toBe(text);
  });

  test('never lets a session’s text become markup that runs, loads or swallows what follows', () => {
    const piece = fc.constantFrom(
      ...['<script>', '<img src=x>', '<!--', '![a](http://example.com/a)', '[a](javascript:x)', '<file:///a>', '![a]'],
      ...[
        '[a]: file:///a',
        '```',
        '````',
        '~~~',
        '`',
        '\\',
        '\n',
        '\n\n',
        '\r',
        '    ',
        '> ',
        '- ',
        '|',
        '\x1b[2J',
        'a',
      ],
    );
    const text = fc.array(piece, { maxLength: 12 }).map((pieces) => pieces.join(''));
    const check = (first, second) => {
      const script = new Script();
      script.add({ type: 'label', targetId: script.user(first), label: second });
      script.exchange([[first, { path: second }, second]], second);
      script.add({ type: 'session_info', name: first });
      script.user('The end');
      const html = marked.parse(markdown(script));
      expect(html).not.toMatch(/<script|<img|<!--|href="(?!http)/);
      expect(html).not.toContain('\x1b');
      expect(html).toMatch(/<h2>User<\/h2>\n<p>The end<\/p>\n$/);
    };
    fc.assert(fc.property(text, text, check), { seed: 4, numRuns: 1000 });
  });

  test('survives deep nesting', () => {
    expect(inert(`${'> '.repeat(10_000)}<b>`)).toMatch(/^```\n> > /);
  });
});

test('a title becomes one plain file name', () => {
  const titles = ['../../.ssh/id_rsa', 'C:\\x: "a"?', 'NUL', '', '修复 总价', 'a\u202Egpj.exe'];
  expect(titles.map((title) => fileNameFor(title, 'md'))).toEqual([
    'ssh-id-rsa.md',
    'C-x-a.md',
    'session.md',
    'session.md',
    '修复-总价.md',
    'a-gpj-exe.md',
  ]);
});

test('an export never replaces a session, nor writes through a link to one', async () => {
  const script = new Script();
  const leafId = script.user('Hello');
  const [path, other] = [home.save(script), home.save(script, 'other')];
  const job = { path, dataDir: home.dataDir, leafId, format: 'md', sharing: {} };
  const [toSelf, toOther] = [join(home.path, 'self.md'), join(home.path, 'other.md')];
  symlinkSync(path, toSelf);
  symlinkSync(other, toOther);

  for (const target of [path, other, toSelf])
    await expect(exportBranch({ ...job, target })).rejects.toThrow('not replaced');
  await exportBranch({ ...job, target: toOther });
  expect(readFileSync(toOther, 'utf8')).toContain('## User\n\nHello');
  expect([path, other].map((file) => readFileSync(file, 'utf8'))).toEqual([String(script), String(script)]);
});

describe('the command that resumes a session', () => {
  const shells = ['sh', 'bash', 'zsh', 'fish'].filter((shell) => which.sync(shell, { nothrow: true }));

  test.skipIf(process.platform === 'win32').each(shells)('reaches Pi unchanged through %s', (shell) => {
    const odd = `a b'c"d$(echo e)\`echo f\`;g&h|i\\'j!k*#~ 中\\`;
    const cwd = join(home.path, odd);
    mkdirSync(cwd);
    const program = home.write(`${odd}/pi`, '#!/bin/sh\nprintf "%s\\n" "$PWD" "$@"\n');
    chmodSync(program, 0o755);
    const path = join(cwd, `${odd}.jsonl`);
    const said = execFileSync(shell, ['-c', resumeCommand({ program, option: '--session', path, cwd }, 'linux')], {
      env: home.env,
    });
    expect(String(said)).toBe(`${cwd}\n--session\n${path}\n`);
  });

  test('is quoted for PowerShell, and again for a batch file', () => {
    const resumption = {
      program: 'C:\\npm\\pi.CMD',
      option: '--session',
      path: 'C:\\R&D\\s.jsonl',
      cwd: "C:\\it's ’$(x)",
    };
    expect(resumeCommand(resumption, 'win32')).toBe(
      `Set-Location -LiteralPath 'C:\\it''s ’’$(x)'; & 'C:\\npm\\pi.CMD' --session '"C:\\R&D\\s.jsonl"'`,
    );
    expect(resumeCommand({ program: 'C:\\pi.exe', option: '--session', path: 'C:\\5%.jsonl' }, 'win32')).toBe(
      `& 'C:\\pi.exe' --session 'C:\\5%.jsonl'`,
    );
    expect(() => resumeCommand({ ...resumption, path: 'C:\\%PATH%.jsonl' }, 'win32')).toThrow('Rename the file');
  });

  test.each(['linux', 'darwin', 'win32'])('refuses a control character on %s', (platform) => {
    expect(() => resumeCommand({ program: 'pi', path: '/a\x1b[201~\nb' }, platform)).toThrow('control character');
  });
});
