import { expect, test } from 'vitest';
import { groupOf } from '../../src/renderer/palette/groups.ts';

test('a command is listed under its own heading, that of its area, or else the general one', () => {
  const commands = [{ id: 'tree.nextFilter', group: 'Tree filter' }, { id: 'tree.tip' }, { id: 'novel.act' }];
  expect(commands.map(groupOf)).toEqual(['Tree filter', 'Tree', 'General']);
});
