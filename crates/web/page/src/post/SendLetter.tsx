import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { linkTo } from '../lib/router';
import { Button } from '../ui/controls';
import { CopyField } from '../ui/copy';
import { Dialog } from '../ui/Dialog';

/** Hands the link to the device's own way of sharing, or else shows it to be copied. */
export function SendLetter({ letter, isOver }: { letter: string; isOver: boolean }): VNode {
  const [shown, setShown] = useState(false);
  const url = linkTo(`/post/${letter}`);
  const send = (): void => {
    if (typeof navigator.share !== 'function') return setShown(true);
    navigator.share({ url }).catch((error: unknown) => {
      setShown(!(error instanceof DOMException && error.name === 'AbortError'));
    });
  };
  return (
    <div class="offer">
      <p>{isOver ? 'Tell your friend how it ended.' : 'Your friend needs the new link.'}</p>
      <Button kind="primary" icon="link" onClick={send}>
        Send link
      </Button>
      {shown && (
        <Dialog title="Send this link to your friend" onClose={() => setShown(false)}>
          <p>It holds the whole game, and goes by any messenger.</p>
          <CopyField label="Link" text={url} />
        </Dialog>
      )}
    </div>
  );
}
