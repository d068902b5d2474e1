import { useLayoutEffect } from 'preact/hooks';
import { createStore, useStore } from './store';

const address = createStore(new URL(location.href));

/** The page's address. A component that reads it is drawn again when it changes. */
export function useAddress(): URL {
  return useStore(address);
}

/** Goes to another screen. With `replace`, Back skips the present one. */
export function navigate(to: string, { replace = false } = {}): void {
  if (replace || new URL(to, location.href).href === location.href) history.replaceState(null, '', to);
  else {
    history.pushState(null, '', to);
    scrollTo(0, 0);
  }
  address.set(new URL(location.href));
}

/** Gives a test of whether the visitor is still where they are now, which a late answer must pass to move them. */
export function stillHere(): () => boolean {
  const here = address.get();
  return () => address.get() === here;
}

/** Makes Back, Forward and every plain link to a screen work without loading the page again. */
export function startRouter(): void {
  addEventListener('popstate', () => address.set(new URL(location.href)));
  addEventListener('click', event => {
    const link = event.target instanceof Element ? event.target.closest('a') : null;
    if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey)
      return;
    if (link.origin !== location.origin || link.target || link.hasAttribute('download')) return;
    event.preventDefault();
    navigate(link.href);
  });
}

export function useTitle(title: string): void {
  useLayoutEffect(() => {
    document.title = `${title} · Avalanche chess`;
  }, [title]);
}
