import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Button } from './controls';
import { showToast } from './notices';

/**
 * Copies text, and says so. `what` names it: "Link", "PGN". WebKit allows copying only during the press
 * itself, so text that must be fetched is passed as a promise, and never awaited first. Throws if that fails.
 */
export async function copyText(text: string | Promise<string>, what: string): Promise<boolean> {
  let copied = true;
  try {
    if (typeof text === 'string') await navigator.clipboard.writeText(text);
    else await navigator.clipboard.write([new ClipboardItem({ 'text/plain': text.then(plainBlob) })]);
  } catch {
    copied = copyBySelection(typeof text === 'string' ? text : await text);
  }
  if (copied) showToast(`${what} copied.`);
  else showToast('The browser did not allow copying. Try once more.', 'error');
  return copied;
}

function plainBlob(text: string): Blob {
  return new Blob([text], { type: 'text/plain' });
}

/** A page served over plain HTTP on a local network has no `navigator.clipboard`. */
function copyBySelection(text: string): boolean {
  const focused = document.activeElement;
  const area = Object.assign(document.createElement('textarea'), { value: text, className: 'unseen' });
  (document.querySelector('dialog[open]') ?? document.body).append(area);
  area.select();
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- nothing else works without HTTPS
  const copied = document.execCommand('copy');
  area.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return copied;
}

interface CopyFieldProps {
  label: string;
  text: string;
  onCopied?: () => void;
}

export function CopyField({ label, text, onCopied }: CopyFieldProps): VNode {
  // Behind a dialog the toast is dimmed, so the button says it too.
  const [copied, setCopied] = useState(false);
  const copy = async (): Promise<void> => {
    const isCopied = await copyText(text, label);
    setCopied(isCopied);
    if (isCopied) onCopied?.();
  };
  return (
    <div class="copy-field">
      <input
        type="text"
        readOnly
        aria-label={label}
        value={text}
        onCopy={onCopied}
        onFocus={event => event.currentTarget.select()}
      />
      <Button icon={copied ? 'check' : 'copy'} kind="primary" onClick={() => void copy()}>
        Copy
      </Button>
    </div>
  );
}
