import { Script } from './script.js';

/** A short piece of work. Atoms: a0001 the task, a0002–a0007 six reads, a0008 a decision, a0009–a0014 three turns. */
export function shopSession(cwd, { readChars = 4000 } = {}) {
  const script = new Script({ cwd });
  const task = script.user('Fix the checkout total');
  const reads = [1, 2, 3, 4, 5, 6].map((number) =>
    script.tool(
      'read',
      { path: `src/part${number}.ts` },
      `ORIGINAL-${number} ${'x '.repeat(readChars / 2)}END-${number}`,
    ),
  );
  const decision = script.assistant('We keep prices as integer cents in the database.');
  const later = ['Add a test', 'Run it', 'Tidy up'].map((prompt) => [script.user(prompt), script.assistant('Done.')]);
  return { script, task, reads, decision, later };
}
