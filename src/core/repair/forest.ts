/** Gives each entry the first of the parents offered to it that closes no cycle. */
export function forest(count: number): { parent: Int32Array; offer(entry: number, wanted: number): void } {
  const parent = new Int32Array(count).fill(-1);
  const above = parent.map((_, at) => at);
  const rootOf = (entry: number): number => {
    let at = entry;
    while (above[at] !== at) at = above[at] = above[above[at]];
    return at;
  };
  const offer = (entry: number, wanted: number): void => {
    if (wanted >= 0 && parent[entry] < 0 && rootOf(wanted) !== entry) parent[entry] = above[entry] = wanted;
  };
  return { parent, offer };
}
