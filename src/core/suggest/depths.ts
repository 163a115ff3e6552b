/** The sizes that have names, as shares of the messages. */
export const DEPTHS = { light: 0.6, balanced: 0.35, deep: 0.2 } as const;
export type Depth = keyof typeof DEPTHS;
