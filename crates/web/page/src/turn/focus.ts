/** Focuses the first button of a dialog. Gives a way to hand the focus back. */
export function borrowFocus(dialog: HTMLElement | null): () => void {
  const before = document.activeElement;
  dialog?.querySelector('button')?.focus({ preventScroll: true });
  return () => {
    const held = dialog?.contains(document.activeElement) || document.activeElement === document.body;
    if (held && before instanceof HTMLElement) before.focus({ preventScroll: true });
  };
}
