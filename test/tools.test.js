import { expect, test } from 'vitest';
import { actionsOf, answerIn, filesTouched } from '../src/core/tools/actions.ts';
import { effectOf, filesOf } from '../src/core/tools/effects.ts';
import { filesPrintedBy, programsIn } from '../src/core/tools/shell.ts';

const call = (name, input = {}) => ({ type: 'toolCall', id: 'c', name, arguments: input });
const result = (text, more) => ({ role: 'toolResult', content: [{ type: 'text', text }], ...more });

test.each([
  ['read', { path: 'a' }, 'reads'],
  ['mcp__files__read_text_file', { path: 'a' }, 'reads'],
  ['str_replace_based_edit_tool', { command: 'view', path: 'a' }, 'reads'],
  ['MultiEdit', {}, 'changes'],
  ['swap', { path: 'a', old_string: 'x', new_string: 'y' }, 'changes'],
  ['web_search', { query: 'a' }, 'searches'],
  ['in_container', { command: 'ls' }, 'runs'],
  ['AskUserQuestion', {}, 'asks'],
  ['consult', { agent: 'reviewer', task: 'look' }, 'reports'],
  ['send_file', { path: 'a' }, 'unknown'],
  ['odd', null, 'unknown'],
])('%s with %j %s', (name, input, effect) => expect(effectOf(call(name, input))).toBe(effect));

test('files are found in patches, before a range of lines, and in commands that print them', () => {
  const input = '*** Begin Patch\n*** Update File: a.ts\n-x\n+y\n*** Add File: b.ts\n+z\n*** End Patch';
  expect(filesOf(call('apply_patch', { input }))).toEqual(['a.ts', 'b.ts']);
  expect(filesOf(call('read', { path: 'src/a.py:10-40' }))).toEqual(['src/a.py']);
  expect(filesPrintedBy(`cd x && sed -n '1,80p' "AGENTS.md" | grep a.b; cat > c.md <<'E'\ncat d.md\nE`)).toEqual([
    'AGENTS.md',
  ]);
});

test('a comment is no program, and hides none', () => {
  const command = `# Move it (now in utils/); don't ask\ngit commit -m 'Fix #12' # it's done\necho a#b $#`;
  expect(programsIn(command)).toEqual([
    ['git', 'commit', '-m', 'Fix #12'],
    ['echo', 'a#b', '$#'],
  ]);
});

test('a condition is no program, and hides none', () => {
  const command = '[ -d a ] && mv a b; if ! grep -q x c; then make; elif [[ -f d ]]; then test -f e || cat d; fi';
  expect(programsIn(command).map(([name]) => name)).toEqual(['mv', 'grep', 'make', 'cat']);
});

test('nested calls count as changes and as failures', () => {
  const calls = [
    { id: '1', name: 'write', arguments: { path: 'a.ts' }, status: 'ok' },
    { id: '2', name: 'edit', arguments: { path: 'b.ts' }, status: 'error', error: 'Not found' },
  ];
  const actions = actionsOf(call('codemode'), result('', { nestedCalls: { calls } }));
  expect(filesTouched(actions, 'changes')).toEqual(['a.ts']);
  expect(actions[2]).toMatchObject({ outcome: 'failed', output: 'Not found', isNested: true });
});

test.each([
  ['npm test 2>&1 | tail', 'ok\n\x1b[31mFAIL\x1b[0m cart.test.ts', 'failed'],
  ['tsc; echo done', 'a.ts(1,2): error TS2322: no\ndone', 'failed'],
  ['pytest | tail -1', '== 2 failed, 8 passed ==', 'failed'],
  ['npm test', '24 passed, 0 failed\n✓ reports an error: bad input', 'done'],
  ['cd logs && grep -r FAIL . | head', 'FAIL cart.test.ts', 'done'],
])('`%s` that exits with 0 and prints %j is %s', (command, output, outcome) => {
  expect(actionsOf(call('bash', { command }), result(output))[0].outcome).toBe(outcome);
});

test('an answer is known by its tool or by its own words', () => {
  expect(answerIn(actionsOf(call('question'), result('Postgres')))).toBe('Postgres');
  expect(answerIn(actionsOf(call('pick'), result('User selected: 2. Redis')))).toBe('User selected: 2. Redis');
  expect(answerIn(actionsOf(call('read', { path: 'log' }), result('User said: hello')))).toBe('');
});
