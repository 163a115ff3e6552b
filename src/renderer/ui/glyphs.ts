/** A shape for each thing that matters in a tree, in a box from -6 to 6, so that colour is never the only signal. */
export const GLYPHS = {
  user: { path: 'M4 0A4 4 0 1 1-4 0A4 4 0 1 1 4 0Z', color: 'var(--text-soft)', filled: true },
  reply: { path: 'M3 0A3 3 0 1 1-3 0A3 3 0 1 1 3 0Z', color: 'var(--text-faint)', filled: false },
  step: { path: 'M1.2 0A1.2 1.2 0 1 1-1.2 0A1.2 1.2 0 1 1 1.2 0Z', color: 'var(--text-faint)', filled: true },
  plan: { path: 'M-2-3.5L-5 0L-2 3.5M2-3.5L5 0L2 3.5', color: 'var(--draft)', filled: false },
  anchor: { path: 'M0-5L5 0L0 5L-5 0Z', color: 'var(--draft)', filled: true },
  draft: { path: 'M0-5L5 0L0 5L-5 0Z', color: 'var(--draft)', filled: false },
  commit: { path: 'M-4.5-4.5H4.5V4.5H-4.5ZM-1.3-1.3H1.3V1.3H-1.3ZM0-1V1', color: 'var(--block)', filled: false },
  compaction: { path: 'M-5-4H5L0 4.5Z', color: 'var(--info)', filled: true },
  deletion: { path: 'M5 0A5 5 0 1 1-5 0A5 5 0 1 1 5 0ZM-2.3 0H2.3', color: 'var(--danger)', filled: false },
  trim: { path: 'M-4.5-4H4.5M-4.5 0H-3.5M-.5 0H.5M3.5 0H4.5M-4.5 4H4.5', color: 'var(--draft)', filled: false },
  branchSummary: { path: 'M-2.5-4.3H2.5L5 0L2.5 4.3H-2.5L-5 0Z', color: 'var(--info)', filled: false },
  label: { path: 'M-3.5-4.5H3.5V4.5L0 1.8L-3.5 4.5Z', color: 'var(--text-soft)', filled: false },
  setting: { path: 'M-4-2H4L2-4M4 2H-4L-2 4', color: 'var(--text-faint)', filled: false },
  question: { path: 'M-2.8-2.2A2.8 2.8 0 1 1 1.2.3Q0 .9 0 2M0 4.6V4.8', color: 'var(--draft)', filled: false },
  error: { path: 'M-3.5-3.5L3.5 3.5M3.5-3.5L-3.5 3.5', color: 'var(--danger)', filled: false },
} satisfies Record<string, { path: string; color: string; filled: boolean }>;
export type GlyphName = keyof typeof GLYPHS;
