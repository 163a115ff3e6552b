import { readFileSync } from 'node:fs';
import { scriptedProvider } from '../test/support/pi.js';
import { RpcPi } from '../test/support/rpc-pi.js';
import { expect, test as withApp } from './fixtures.js';
import { fourTurns, Workbench } from './workbench.js';

const test = withApp.extend({
  /** The app with a draft, and a way to start real Pi on the same session. */
  drafted: async ({ home, launch }, use) => {
    const { script } = fourTurns();
    script.header.cwd = home.path;
    const file = home.save(script);
    const reply = Promise.withResolvers();
    const provider = await scriptedProvider(home, () => reply.promise);
    const { page } = await launch([file]);
    const bench = await Workbench.open(page);
    await bench.summarise(2, 4, 'OLD-WORDS');
    const dialog = page.getByRole('dialog', { name: 'Review' });
    const inReview = (name) => dialog.getByRole('button', { name, exact: true });
    let pi;
    await use({
      page,
      bench,
      file,
      dialog,
      inReview,
      startPi: async (options) => (pi = await RpcPi.start(home, file, options)),
      letPiAnswer: () => reply.resolve({ text: 'ok' }),
      sent: () => JSON.stringify(provider.requests.at(-1).messages),
      async commitWhileBusy() {
        await bench.button('Review and commit').click();
        await expect(dialog).toContainText('Pi is working');
        await inReview('Commit').click();
        await expect(dialog).toContainText('Waiting for Pi');
      },
    });
    await pi?.stop();
    provider.close();
  },
});

test('a summary that is corrected while its commit waits is the one that Pi gets', async ({ drafted }) => {
  const { page, bench, file, dialog, inReview, startPi, letPiAnswer, sent, commitWhileBusy } = drafted;
  const pi = await startPi();
  const settled = pi.prompt('BUSY');
  await commitWhileBusy();
  await inReview('Back to the draft').click();
  await bench.summary.fill('NEW-WORDS');
  await expect(page.getByText('no longer waits')).toBeVisible();
  await commitWhileBusy();
  letPiAnswer();
  await settled;
  await expect(dialog).toBeHidden();
  await expect(page.getByText('Go on in Pi')).toBeVisible();
  await pi.prompt('AFTER');
  expect(sent()).toContain('NEW-WORDS');
  expect(readFileSync(file, 'utf8')).not.toContain('OLD-WORDS');
});

test('after Stop waiting, and after a refusal, the review can be committed', async ({ drafted }) => {
  const { dialog, inReview, startPi, letPiAnswer, sent, commitWhileBusy } = drafted;
  const pi = await startPi();
  const settled = pi.prompt('BUSY');
  await commitWhileBusy();
  await inReview('Stop waiting').click();
  await expect(dialog.getByRole('alert')).toContainText('You stopped waiting');
  await expect(inReview('Commit')).toBeEnabled();
  letPiAnswer();
  await settled;

  await expect(dialog).toContainText('at once');
  pi.child.kill('SIGSTOP');
  try {
    await inReview('Commit').click();
    await expect(dialog.getByRole('region', { name: 'What will be sent' })).toBeVisible();
    await expect(dialog.getByRole('alert')).toContainText('does not answer', { timeout: 20_000 });
  } finally {
    pi.child.kill('SIGCONT');
  }
  await inReview('Commit').click();
  await expect(dialog).toBeHidden();
  await pi.prompt('AFTER');
  expect(sent()).toContain('OLD-WORDS');
});

test('beside a Pi without the extension, the panel says to quit it, and the notice names the commit', async ({
  drafted,
}) => {
  const { page, bench, startPi, letPiAnswer } = drafted;
  const pi = await startPi({ extensions: [] });
  await bench.plan.getByRole('textbox', { name: 'Topic' }).fill('The cart');
  await bench.commit();
  await expect(page.getByText('quit it first')).toBeVisible();
  await expect(page.getByText('Go on in Pi')).toBeHidden();
  letPiAnswer();
  await pi.prompt('PAST-IT');
  await expect(page.getByRole('alert')).toContainText('the commit “The cart”');
});
