import type { RefObject } from 'preact';
import { useCallback, useLayoutEffect, useRef, useState } from 'preact/hooks';

type Listener<Type extends keyof WindowEventMap> = (event: WindowEventMap[Type]) => void;

/** The newest value, for a callback that outlives the render that made it. */
export function useLatest<T>(value: T): RefObject<T> {
  const ref = useRef(value);
  ref.current = value;
  return ref;
}

/** Listens to the window for as long as the component is drawn. */
export function useEvent<Type extends keyof WindowEventMap>(type: Type, listener: Listener<Type>): void {
  const latest = useLatest(listener);
  useLayoutEffect(() => {
    const hear: Listener<Type> = event => latest.current(event);
    addEventListener(type, hear);
    return () => removeEventListener(type, hear);
  }, [type, latest]);
}

/** Whether a key or a paste is meant for a control. A switch keeps the focus, but has no use for either. */
export function isForField({ target }: Event): boolean {
  return target instanceof Element && target.closest('input:not([type=checkbox]), textarea, select') !== null;
}

/** Keyboard shortcuts by `event.key`. They yield to text fields, dialogs and whatever took the key first. */
export function useKeys(shortcuts: Partial<Record<string, () => void>>): void {
  useEvent('keydown', event => {
    const shortcut = shortcuts[event.key];
    if (!shortcut || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (isForField(event) || document.querySelector('dialog[open]')) return;
    event.preventDefault();
    shortcut();
  });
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

/** A number that grows every so often, when the page gets the focus, and on demand. */
export function useRefresh(ms: number): [version: number, refresh: () => void] {
  const [version, setVersion] = useState(0);
  const refresh = useCallback((): void => setVersion(old => old + 1), []);
  useEvent('focus', refresh);
  useLayoutEffect(() => {
    const timer = setInterval(refresh, ms);
    return () => clearInterval(timer);
  }, [ms, refresh]);
  return [version, refresh];
}
