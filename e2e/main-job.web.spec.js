import { test } from './fixtures.js';
import { doTheMainJob } from './main-job.js';

test('a session is browsed, compressed, resumed by real Pi and recalled, in a browser', ({ home, serve, page }) =>
  doTheMainJob(home, async () => {
    await page.goto(await serve());
    return page;
  }));
