import type { VNode } from 'preact';

/** A turn in written form, with its push in the colour of pushes. */
export function Written({ written, pushed }: { written: string; pushed: boolean }): VNode {
  const cut = pushed ? written.lastIndexOf('/') : written.length;
  return (
    <span class="written">
      {written.slice(0, cut)}
      <span>{written.slice(cut)}</span>
    </span>
  );
}
