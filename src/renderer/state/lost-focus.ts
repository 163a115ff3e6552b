/** What could take the focus around the element that last had it, innermost first. */
let around: HTMLElement[] = [];

export function rememberFocus({ target }: FocusEvent): void {
  around = [];
  for (let at = target as HTMLElement | null; at; at = at.parentElement?.closest('[tabindex]') ?? null) around.push(at);
}

/** The element that a key is for. If the focused one has left the page, as a row does, what held it takes over. */
export function targetOf({ target }: KeyboardEvent): HTMLElement {
  const isLost = target === document.body && around.length > 0 && !around[0].isConnected;
  const heir = isLost ? around.find((element) => element.isConnected) : undefined;
  heir?.focus({ preventScroll: true });
  return heir ?? (target as HTMLElement);
}

/** Whether a view that is opening should take the keys. A clicked tab hands them on; one reached by arrows keeps them. */
export function isOnClickedTab(): boolean {
  return document.activeElement?.matches('[role=tab]:not(:focus-visible)') === true;
}
