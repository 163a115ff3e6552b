import { Lexer } from 'marked';
import type { Skeleton } from '../../core/session/skeleton.ts';
import { formatClock, formatMoment, formatTokens } from '../ui/format.ts';
import { madeUpSkeleton, rehearse } from './rehearsal.ts';

/** Text for the subsets of the font that a session's views use, and for the system's fonts that stand in beyond them. */
const SCRIPTS = 'a1 → ≈ − ◂ ✓ 字';
/** A starting window is idle too, while it waits for its first rows. */
const START_MS = 300;
const WEIGHTS = [400, 550, 600];
/** V8 optimises the passes after about this many. Until then a large tree takes three times as long. */
const REHEARSALS = 12;

/** V8 drops optimised code with the last object of a shape that it relies on. */
const rehearsed: { skeleton?: Skeleton; results?: unknown } = {};

function layOut(family: string, weight: number): void {
  const line = Object.assign(document.createElement('div'), { textContent: SCRIPTS });
  Object.assign(line.style, { position: 'fixed', font: `${weight} 13px var(${family})` });
  document.body.append(line);
  line.getBoundingClientRect();
  line.remove();
}

const STEPS = [
  ...WEIGHTS.map((weight) => () => layOut('--font', weight)),
  () => layOut('--mono', 400),
  () => [formatClock, formatMoment, formatTokens].map((format) => format(Date.now())),
  // Patterns are compiled apart for text within and beyond Latin-1.
  ...['a', '字'].map(
    (word) => () => Lexer.lex(`# ${word}\n\n${word} **b** _c_ \`d\` [e](f)\ng\n\n- ${word}\n\n\`\`\`\nh\n\`\`\``),
  ),
  ...Array<() => unknown>(REHEARSALS).fill(
    () => (rehearsed.results = rehearse((rehearsed.skeleton ??= madeUpSkeleton()))),
  ),
];

/** Pays, while the window is idle, what the first session would wait for: fonts, patterns, date formats and compiled code. */
export async function warmUp(): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, START_MS));
  for (const step of STEPS) {
    await new Promise((resolve) => requestIdleCallback(resolve));
    step();
  }
}
