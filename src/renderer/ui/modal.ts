/** An attachment that keeps a dialog open while it is mounted, and then gives the focus back. */
export function showModal(dialog: HTMLDialogElement): () => void {
  const opener = document.activeElement as HTMLElement | null;
  dialog.showModal();
  return () => opener?.focus();
}
