import type { ComponentChildren, VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { useEvent } from '../lib/hooks';
import { Button } from './controls';
import { Icon } from './Icon';

interface Props {
  onFile: (file: File) => void;
  children: ComponentChildren;
}

export function FileButton({ onFile, disabled, children }: Props & { disabled?: boolean }): VNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button icon="upload" disabled={disabled} onClick={() => input.current?.click()}>
        {children}
      </Button>
      <input
        ref={input}
        type="file"
        hidden
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          // So that the same file can be chosen again.
          currentTarget.value = '';
          if (file) onFile(file);
        }}
      />
    </>
  );
}

function useFileDrag(
  type: 'dragenter' | 'dragleave' | 'dragover' | 'drop',
  act?: (file?: File) => void,
): void {
  useEvent(type, event => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    act?.(event.dataTransfer.files[0]);
  });
}

/** Takes a file dropped anywhere on the page, and says so while one is held over it. */
export function FileDrop({ onFile, children }: Props): VNode | null {
  const [depth, setDepth] = useState(0);
  useFileDrag('dragenter', () => setDepth(old => old + 1));
  useFileDrag('dragleave', () => setDepth(old => Math.max(0, old - 1)));
  useFileDrag('dragover');
  useFileDrag('drop', file => {
    setDepth(0);
    if (file) onFile(file);
  });
  if (!depth) return null;
  return (
    <p class="file-drop">
      <Icon name="upload" /> {children}
    </p>
  );
}

export function download(name: string, file: Blob | URL): void {
  const href = file instanceof URL ? file.href : URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** An address that holds an SVG picture itself. */
export function svgAddress(svg: string): string {
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

/** At twice the picture's size, which is sharp on a phone and in print. */
export async function pngOf(svg: string): Promise<Blob> {
  const image = Object.assign(new Image(), { src: svgAddress(svg) });
  await image.decode();
  const size = { width: 2 * image.width, height: 2 * image.height };
  const canvas = Object.assign(document.createElement('canvas'), size);
  canvas.getContext('2d')?.drawImage(image, 0, 0, size.width, size.height);
  const png = await new Promise<Blob | null>(resolve => canvas.toBlob(resolve));
  if (!png) throw new Error('the browser could not draw the picture');
  return png;
}

/** Without an extension. */
export function fileName(title: string): string {
  return (
    title
      .match(/[\p{L}\p{N}]+/gu)
      ?.join('-')
      .slice(0, 80) ?? 'avalanche'
  );
}
