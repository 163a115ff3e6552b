/** An attachment that keeps a dialog open while it is mounted, and then gives the focus back. */
export function showModal(dialog: HTMLDialogElement): () => void {
  const opener = document.activeElement as HTMLElement | null;
  dialog.showModal();
  // Escape closes it a moment before it is unmounted. The browser has then given the focus back, and it may have moved on.
  return () => {
    if (dialog.open || document.activeElement === document.body) opener?.focus();
  };
}
