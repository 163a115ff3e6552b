const compact = new Intl.NumberFormat('en', { notation: 'compact' });

/** 950, 8.4k, 142k, 1.2M. */
export function compactCount(count: number): string {
  return compact.format(Math.round(count)).replace('K', 'k');
}

export function sumOf<Item>(items: readonly Item[], measure: (item: Item) => number | undefined): number {
  return items.reduce((sum, item) => sum + (measure(item) ?? 0), 0);
}
