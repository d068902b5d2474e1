import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { navigate } from '../lib/router';
import { Button } from '../ui/controls';
import { Dialog } from '../ui/Dialog';

/** For a link that a tap would open in another browser, as it does beside an app installed on an iPhone. */
export function PasteLetter({ label = 'Paste a friend’s link' }: { label?: string }): VNode {
  const [text, setText] = useState<string>();
  const [isRefused, setRefused] = useState(false);
  const open = (): void => {
    const letter = /\/post\/([0-9a-v]+)/.exec(text ?? '')?.[1];
    if (letter) navigate(`/post/${letter}`);
    setRefused(!letter);
  };
  return (
    <>
      <Button kind="quiet" icon="link" onClick={() => setText('')}>
        {label}
      </Button>
      {text !== undefined && (
        <Dialog title="Open a friend’s link" onClose={() => setText(undefined)}>
          <textarea
            rows={4}
            aria-label="Your friend’s link"
            placeholder="Paste it here"
            value={text}
            autocapitalize="off"
            spellcheck={false}
            onInput={event => setText(event.currentTarget.value)}
          />
          <p class="error" role="alert">
            {isRefused && 'That holds no link to a game by post.'}
          </p>
          <Button kind="primary" onClick={open}>
            Open
          </Button>
        </Dialog>
      )}
    </>
  );
}
