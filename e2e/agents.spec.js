import { createHash } from 'node:crypto';
import { IMAGE } from '../test/support/random-session.js';
import { Script } from '../test/support/script.js';
import { expect, sessionList, showTranscript, test } from './fixtures.js';

test('an oh-my-pi session is shown as its own, and says what it cannot take', async ({ home, launch }) => {
  const picture = Buffer.from(IMAGE.data, 'base64');
  const hash = createHash('sha256').update(picture).digest('hex');
  const script = new Script();
  script.user('Forgotten');
  script.add({ type: 'reset_boundary' });
  script.user([{ ...IMAGE, data: `blob:sha256:${hash}` }]);
  script.message({ role: 'fileMention', files: [{ path: 'cart.ts', content: 'the mentioned text' }] });
  script.assistant('Seen.');
  home.write(`.omp/agent/blobs/${hash}`, picture);
  const title = JSON.stringify({ type: 'title', v: 1, title: 'Cart icon', updatedAt: '', pad: '' });
  home.write('.omp/agent/sessions/--shop--/one.jsonl', `${title}\n${script}`);

  const { page } = await launch();
  await sessionList(page).getByText('Cart icon').click();
  await showTranscript(page);
  const image = page.getByRole('img', { name: 'Attached image' });
  await expect.poll(() => image.evaluate((element) => element.naturalWidth)).toBeGreaterThan(0);
  await expect(page.getByRole('tabpanel')).toContainText(/context was cleared.*the mentioned text/s);
  await expect(page.getByText('◂ omp')).toBeVisible();
  await page.getByRole('tab', { name: 'Compress' }).click();
  await expect(page.getByText('use its own /compact')).toBeVisible();
  await page.keyboard.press('F2');
  await expect(page.getByText('Use its own /rename')).toBeVisible();
});
