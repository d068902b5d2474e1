import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Button } from '../ui/controls';
import { Dialog } from '../ui/Dialog';
import { Form } from '../ui/Form';

interface Props {
  label: string;
  question: string;
  /** The label of the button that does it. */
  action: string;
  primary?: boolean;
  disabled?: boolean;
  onConfirm: () => Promise<unknown>;
  children: ComponentChildren;
}

/** A button for what cannot be undone. */
export function Confirm({ label, question, action, primary, disabled, onConfirm, children }: Props): VNode {
  const [asking, setAsking] = useState(false);
  const close = (): void => setAsking(false);
  return (
    <>
      <Button kind={primary ? 'primary' : undefined} disabled={disabled} onClick={() => setAsking(true)}>
        {label}
      </Button>
      {asking && (
        <Dialog title={question} onClose={close}>
          <Form action={action} danger={!primary} onSubmit={() => onConfirm().then(close)}>
            <p>{children}</p>
          </Form>
        </Dialog>
      )}
    </>
  );
}
