import type { ComponentChildren, VNode } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { IconButton } from './controls';

interface Props {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}

/** A modal dialog, open for as long as it is drawn. Escape and a press outside close it. */
export function Dialog({ title, onClose, children }: Props): VNode {
  const id = useId();
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={ref}
      class="dialog"
      aria-labelledby={id}
      data-meaning={title}
      onCancel={event => {
        // A file chooser that is cancelled sends the same event.
        if (event.target === ref.current) onClose();
      }}
      onPointerDown={event => {
        if (event.target === ref.current) onClose();
      }}
    >
      <div class="column dialog-body">
        <h2 id={id}>{title}</h2>
        {children}
        <IconButton icon="close" label="Close" onClick={onClose} />
      </div>
    </dialog>
  );
}
