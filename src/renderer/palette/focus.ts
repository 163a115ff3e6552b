/** The regions that F6 goes round, and in each what takes the focus, best first. */
const PANES = '[data-focus-pane]';
const TARGETS = ['[role=tree]', '[tabindex="0"]', 'input, button:enabled'];

export function focusNextPane(step: 1 | -1): void {
  const panes = [...document.querySelectorAll(PANES)].filter((pane) => !pane.closest('[inert]'));
  const current = panes.findIndex((pane) => pane.contains(document.activeElement));
  const next = panes.at((current < 0 && step < 0 ? -1 : current + step) % panes.length);
  const target = TARGETS.map((selector) => next?.querySelector<HTMLElement>(selector)).find(Boolean);
  target?.focus();
}
