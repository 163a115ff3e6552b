const MB = 1024 * 1024;

/** Input past these is refused. `docs/safety.md` lists them for users. */
export const LIMITS = {
  lineBytes: 256 * MB,
  unreadableLines: 100_000,
  nesting: 500,
  /** In one line, plan or request. */
  values: 2_000_000,
  contextBytes: 512 * MB,
  requestBytes: 32 * MB,
  /** In one message, for deletions to be suggested. */
  blocks: 1_000,
  ranges: 10_000,
  deletions: 100_000,
  trims: 100_000,
  keepRules: 200,
  trayItems: 200,
  secrets: 10_000,
  summaryChars: 1_000_000,
  titleChars: 1_000,
  /** An image of this size, as Base64, is read and shown, but the doctor names it. */
  imageBytes: 5 * MB,
} as const;
