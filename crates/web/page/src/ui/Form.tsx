import type { ComponentChildren, VNode } from 'preact';
import { useId, useRef, useState } from 'preact/hooks';
import { errorText } from '../lib/errors';
import { Button, IconButton } from './controls';

interface Props {
  /** The label of its button. */
  action: string;
  danger?: boolean;
  /** It is given each field's text by name. Why it fails is shown in the form, which keeps what was typed. */
  onSubmit: (field: (name: string) => string) => Promise<unknown>;
  children?: ComponentChildren;
}

/** A form that is sent once at a time. */
export function Form({ action, danger, onSubmit, children }: Props): VNode {
  const [state, setState] = useState<{ busy?: boolean; error?: string }>({});
  const sending = useRef(false);
  const submit = async (data: FormData): Promise<void> => {
    sending.current = true;
    setState({ busy: true });
    try {
      await onSubmit(name => data.get(name) as string);
      setState({});
    } catch (error) {
      setState({ error: errorText(error) });
    }
    sending.current = false;
  };
  return (
    <form
      class="stack"
      onSubmit={event => {
        event.preventDefault();
        if (!sending.current) void submit(new FormData(event.currentTarget));
      }}
    >
      {children}
      {state.error && (
        <p class="error" role="alert">
          {state.error}
        </p>
      )}
      <Button kind={danger ? 'danger' : 'primary'}>
        {state.busy && <span class="spinner" />} {action}
      </Button>
    </form>
  );
}

interface FieldProps {
  name: string;
  label: string;
  note?: string;
  /** What a password manager should take it for. */
  autocomplete: string;
  initial?: string;
}

export function TextField({ name, label, note, autocomplete, initial }: FieldProps): VNode {
  const id = useId();
  return (
    <div class="field">
      <div class="field-label">
        <label for={id}>{label}</label> <span class="note">{note}</span>
      </div>
      <input
        id={id}
        type="text"
        inputMode={autocomplete === 'email' ? 'email' : undefined}
        {...{ name, autocomplete }}
        defaultValue={initial}
        autocapitalize="off"
        spellcheck={false}
        required
      />
    </div>
  );
}

export function PasswordField({ label = 'Password', isNew }: { label?: string; isNew?: boolean }): VNode {
  const id = useId();
  const [shown, setShown] = useState(false);
  return (
    <div class="field">
      <div class="field-label">
        <label for={id}>{label}</label> {isNew && <span class="note">8 characters or more</span>}
      </div>
      <div class="copy-field">
        <input
          id={id}
          {...(shown ? { type: 'text' } : { type: 'password' })}
          name={isNew ? 'new_password' : 'password'}
          autocomplete={isNew ? 'new-password' : 'current-password'}
          autocapitalize="off"
          spellcheck={false}
          required
        />
        <IconButton icon="eye" label="Show it" pressed={shown} onClick={() => setShown(!shown)} />
      </div>
    </div>
  );
}
