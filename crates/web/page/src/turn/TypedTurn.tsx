import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { classes } from '../lib/classes';
import { useKeys } from '../lib/hooks';
import { IconButton } from '../ui/controls';
import { showError } from '../ui/notices';

/** A field for typing a turn. Beside a small board it is folded away until it is asked for. */
export function TypedTurn({
  pushing,
  onText,
}: {
  pushing: boolean;
  onText: (text: string) => Promise<void>;
}): VNode {
  const field = useRef<HTMLInputElement>(null);
  const [unfolded, setUnfolded] = useState(false);
  const [refused, setRefused] = useState(false);

  useLayoutEffect(() => {
    if (unfolded) field.current?.focus();
  }, [unfolded]);
  useKeys({
    '/'() {
      setUnfolded(true);
      field.current?.focus();
    },
  });

  const submit = (event: Event): void => {
    event.preventDefault();
    const input = field.current;
    const text = input?.value.trim();
    if (!input || !text) return;
    input.value = '';
    onText(text).catch((error: unknown) => {
      input.value ||= text;
      input.select();
      setRefused(true);
      showError(error);
    });
  };

  return (
    <>
      <span class="unfold">
        <IconButton
          icon="keyboard"
          label="Keyboard"
          pressed={unfolded}
          onClick={() => setUnfolded(!unfolded)}
        />
      </span>
      <form class={classes('typed-turn', unfolded && 'unfolded')} onSubmit={submit}>
        <input
          ref={field}
          type="text"
          aria-label="Type a turn"
          aria-invalid={refused}
          placeholder={pushing ? 'Type the push' : 'Type: e4/f6'}
          maxLength={40}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          onInput={() => setRefused(false)}
        />
      </form>
    </>
  );
}
