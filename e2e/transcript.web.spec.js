import { Script } from '../test/support/script.js';
import { expect, showTranscript, test } from './fixtures.js';

test('in a browser, the transcript colours code and the model’s view is drawn', async ({ home, serve, page }) => {
  const script = new Script();
  script.user('Show it');
  script.assistant('```ts\nconst cents = 1;\n```');
  await page.goto(await serve([home.save(script)]));
  await showTranscript(page);

  await expect(page.getByRole('region', { name: 'Transcript' }).getByText('const', { exact: true })).toBeVisible();
  await page.getByRole('tab', { name: 'Model’s view' }).click();
  await expect(page.getByRole('button', { name: /^Replies: / })).toBeVisible();
});
