import { test } from './fixtures.js';
import { doTheMainJob } from './main-job.js';

test('a session is browsed, compressed, resumed by real Pi and recalled', ({ home, launch }) =>
  doTheMainJob(home, async () => (await launch()).page));
