import AxeBuilder from '@axe-core/playwright';
import { whatPiSends } from '../test/support/pi.js';
import { Script } from '../test/support/script.js';
import { expect, test } from './fixtures.js';

const LOG = Array.from({ length: 2000 }, (_, at) => `**row** ${at}`).join('\n');

/** A session with one block and one deleted exchange, committed by the command line. */
function committed(home) {
  const script = new Script();
  script.user('Fix the total');
  script.assistant('I will read the **log**.');
  script.tool('read', { path: 'checkout.log' }, LOG);
  const { results } = script.tool('read', { path: 'stale.txt' }, 'Stale notes');
  script.tool('read', { path: 'src/cart.ts' }, 'export const total = 1;');
  for (const word of ['one', 'two', 'three']) {
    script.user(`Step ${word}`);
    script.assistant(`Did ${word}`);
  }
  const file = home.save(script);
  const ranges = [{ start: 'a0002', end: 'a0003', topic: 'Exploration', summary: 'The log shows timeouts.' }];
  const plan = home.write('plan.json', JSON.stringify({ ranges, deletions: [{ kind: 'entry', entryId: results[0] }] }));
  home.json('commit', file, plan, '--yes');
  return file;
}

test('a click on a block shows its originals, exact and whole', async ({ home, read }) => {
  const { page } = await read([committed(home)]);
  const transcript = page.getByRole('region', { name: 'Transcript' });

  await transcript.getByText('The log shows timeouts.').click();
  const originals = page.getByRole('dialog', { name: 'Originals of Exploration' });
  await expect(originals).toContainText('I will read the **log**.');
  await expect.poll(() => originals.textContent()).toContain(LOG);
  await page.keyboard.press('Escape');

  await transcript.press('Home');
  await expect(transcript.getByRole('button', { name: 'Summarised in Exploration' })).toHaveCount(1);
  await expect(transcript.getByText('Deleted from the context').first()).toBeVisible();
});

test('the model’s view has stubs that open and restore, and real Pi agrees', async ({ home, read }) => {
  test.slow();
  const file = committed(home);
  const { page } = await read([file]);
  await page.getByRole('tab', { name: 'Model’s view' }).click();
  const context = page.getByRole('region', { name: 'Context' });

  await expect(context).toContainText('[Midcompact summary c0001: Exploration]');
  await expect(context).not.toContainText('checkout.log');
  await context.getByRole('button', { name: /2 messages deleted/ }).click();
  await expect(page.getByRole('dialog')).toContainText('Stale notes');
  await page.keyboard.press('Escape');

  await context.getByRole('group', { name: 'Block c0001' }).getByRole('button', { name: 'Restore' }).click();
  await expect(context).toContainText('checkout.log');
  await context.getByRole('button', { name: 'Restore' }).click();
  await expect(context).toContainText('stale.txt');
  const { text, faults } = await whatPiSends(file);
  expect([text.includes('row** 1999'), text.includes('Stale notes'), text.includes('timeouts'), faults]).toEqual([
    true,
    true,
    false,
    [],
  ]);

  await page.getByRole('button', { name: 'File', exact: true }).click();
  const tiles = page.getByRole('group', { name: 'Where the tokens are' }).getByRole('button');
  await expect(tiles.first()).toHaveAccessibleName(/^checkout\.log: .* tokens, \d+%$/);
  await tiles.first().click();
  await expect(context.getByText('row** 0').first()).toBeVisible();
});

test('a compaction leaves a stub, and Atomic’s kept lines show their gaps', async ({ home, read }) => {
  const script = new Script();
  script.user('Long ago');
  script.assistant('Old answer');
  script.compaction('[User]: Long ago\n(filtered 12 lines)\n[Assistant]: kept', null, {
    details: { strategy: 'verbatim-lines' },
  });
  script.user('Now');
  const { page } = await read([home.save(script)]);
  await expect(page.getByRole('region', { name: 'Transcript' })).toContainText('Compacted away');

  await page.getByRole('tab', { name: 'Model’s view' }).click();
  const context = page.getByRole('region', { name: 'Context' });
  await expect(context).toContainText(/Long ago\s*\(filtered 12 lines\)\s*\[Assistant\]: kept/);
  await expect(context).not.toContainText('Old answer');
  await context.getByRole('button', { name: /2 messages compacted away/ }).click();
  await expect(page.getByRole('dialog')).toContainText('Old answer');
  await page.keyboard.press('Escape');

  await page.getByRole('slider', { name: 'Size along the branch' }).press('Home');
  await expect(page.getByText('1 message at the selected entry')).toBeVisible();
});

test('neither tab has a serious accessibility finding, in either theme', async ({ home, read }) => {
  test.slow();
  const { page } = await read([committed(home)]);
  for (const tab of ['Transcript', 'Model’s view']) {
    await page.getByRole('tab', { name: tab }).click();
    await expect(page.getByRole('tabpanel', { name: tab }).getByRole('group', { name: 'Block c0001' })).toBeVisible();
    for (const colorScheme of ['light', 'dark']) {
      await page.emulateMedia({ colorScheme });
      const { violations } = await new AxeBuilder({ page }).setLegacyMode().include('[role=tabpanel]').analyze();
      expect(violations.filter(({ impact }) => impact === 'serious' || impact === 'critical')).toEqual([]);
    }
  }
});
