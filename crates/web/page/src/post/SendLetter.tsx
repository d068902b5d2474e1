import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { remember } from '../lib/remember';
import { linkTo } from '../lib/router';
import { useStore } from '../lib/store';
import { Button } from '../ui/controls';
import { CopyField } from '../ui/copy';
import { Dialog } from '../ui/Dialog';
import { PasteLetter } from './PasteLetter';

const SENT_KEPT = 100;

/** A letter ends in its checksum, which is enough to know it by. */
const mark = (letter: string): string => letter.slice(-8);

const sent = remember('sent', { marks: [''] });

/** Hands the link to the device's own way of sharing, or else shows it to be copied. */
export function SendLetter({ letter, isOver }: { letter: string; isOver: boolean }): VNode {
  const [shown, setShown] = useState(false);
  const isSent = useStore(sent).marks.includes(mark(letter));
  const url = linkTo(`/post/${letter}`);
  const noteSent = (): void => {
    if (!isSent) sent.change({ marks: [...sent.get().marks, mark(letter)].slice(-SENT_KEPT) });
  };
  const send = (): void => {
    if (typeof navigator.share !== 'function') return setShown(true);
    navigator.share({ url }).then(noteSent, (error: unknown) => {
      setShown(!(error instanceof DOMException && error.name === 'AbortError'));
    });
  };
  return (
    <div class="offer letter">
      {isSent && !isOver ? (
        <PasteLetter label="Paste the reply" />
      ) : (
        <p>{isOver ? 'Tell your friend how it ended.' : 'Your friend needs the new link.'}</p>
      )}
      <Button kind={isSent ? undefined : 'primary'} icon={isSent ? 'check' : 'link'} onClick={send}>
        {isSent ? 'Send again' : 'Send link'}
      </Button>
      {shown && (
        <Dialog title="Send this link to your friend" onClose={() => setShown(false)}>
          <p>It holds the whole game, and goes by any messenger.</p>
          <CopyField label="Link" text={url} onCopied={noteSent} />
        </Dialog>
      )}
    </div>
  );
}
