import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

/** The newest value, for a callback that outlives the render that made it. */
export function useLatest<T>(value: T): RefObject<T> {
  const ref = useRef(value);
  ref.current = value;
  return ref;
}

/** Whether a key or a paste is meant for a control. A switch keeps the focus, but has no use for either. */
export function isForField({ target }: Event): boolean {
  return target instanceof Element && target.closest('input:not([type=checkbox]), textarea, select') !== null;
}

/** Keyboard shortcuts by `event.key`. They yield to text fields, dialogs and whatever took the key first. */
export function useKeys(shortcuts: Partial<Record<string, () => void>>): void {
  const latest = useLatest(shortcuts);
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const shortcut = latest.current[event.key];
      if (!shortcut || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
      if (isForField(event) || document.querySelector('dialog[open]')) return;
      event.preventDefault();
      shortcut();
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, [latest]);
}

/** The value, once it has stood unchanged for a moment. */
export function useSettled<T>(value: T, ms: number): T {
  const [settled, setSettled] = useState(value);
  useLayoutEffect(() => {
    const timer = setTimeout(() => setSettled(value), ms);
    return () => clearTimeout(timer);
  }, [value, ms]);
  return settled;
}
