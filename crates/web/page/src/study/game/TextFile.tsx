import type { VNode } from 'preact';
import { Button } from '../../ui/controls';
import { copyText } from '../../ui/copy';
import { download } from '../../ui/files';

interface Props {
  text: string;
  /** Of the file, with its extension. */
  name: string;
  label: string;
  /** What is said to have been copied. */
  what: string;
}

/** Text, with the ways to copy and download it. */
export function TextFile({ text, name, label, what }: Props): VNode {
  return (
    <>
      <textarea class="record-text" rows={12} readOnly aria-label={label} value={text} />
      <div class="row">
        <Button icon="copy" onClick={() => void copyText(text, what)}>
          Copy
        </Button>
        <Button icon="download" kind="primary" onClick={() => download(name, new Blob([text]))}>
          Download
        </Button>
      </div>
    </>
  );
}
