/** Made on first use, since loading the locale data takes a quarter of a command's time. */
let compact: Intl.NumberFormat | undefined;

/** 950, 8.4k, 142k, 1.2M. */
export function compactCount(count: number): string {
  compact ??= new Intl.NumberFormat('en', { notation: 'compact' });
  return compact.format(Math.round(count)).replace('K', 'k');
}

export function sumOf<Item>(items: readonly Item[], measure: (item: Item) => number | undefined): number {
  return items.reduce((sum, item) => sum + (measure(item) ?? 0), 0);
}
