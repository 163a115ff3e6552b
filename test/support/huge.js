import { appendFileSync } from 'node:fs';
import { asking } from './library.js';
import { Script } from './script.js';

/** Saves 7,000 small sessions, and one too long for a string: 100,000 deep, with 1,000 branch points. Gives that one. */
export function hugeLibrary(home) {
  for (let number = 0; number < 7000; number++) home.save(asking(`Task ${number}`));
  const script = new Script();
  const file = home.save(script);
  const padding = 'x'.repeat(6000);
  for (let branch = 0; branch < 1000; branch++) {
    const saved = script.entries.length;
    const parent = script.user(`Step ${branch}`);
    script.user('An aside');
    script.leaf = parent;
    for (let step = 1; step < 100; step++) script.assistant('Going on', { padding });
    appendFileSync(file, script.lines(saved));
  }
  script.compaction('All of that', null);
  script.user('THE END');
  appendFileSync(file, script.lines(-2));
  return file;
}
