import { options } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { createStore, useStore } from './store';

/** A host of plain files has no page at `/game/…`, so there a screen's address stands after a `#`. */
let inFragment = false;

function screenIn(url: Pick<URL, 'href' | 'origin' | 'hash'>): URL {
  return new URL(inFragment ? `${url.origin}/${url.hash.replace(/^#\/?/, '')}` : url.href);
}

/** The screen's address, as if the page were at the root of its host. */
export const address = createStore(screenIn(location));

/** A component that reads it is drawn again when it changes. */
export function useAddress(): URL {
  return useStore(address);
}

/** What to give another person, for the screen at a path such as `/analysis`. */
export function linkTo(path: string): string {
  return location.origin + (inFragment ? `${location.pathname}#${path}` : path);
}

/** Goes to another screen. With `replace`, Back skips the present one. */
export function navigate(path: string, { replace = false } = {}): void {
  const to = new URL(inFragment ? `#${path}` : path, location.href);
  if (replace || screenIn(to).href === address.get().href) history.replaceState(null, '', to);
  else {
    history.pushState(null, '', to);
    scrollTo(0, 0);
  }
  address.set(screenIn(location));
}

/** Gives a test of whether the visitor is still where they are now, which a late answer must pass to move them. */
export function stillHere(): () => boolean {
  const here = address.get();
  return () => address.get() === here;
}

/** Screens write their links from the root. One with a target names a file. */
function putLinksInFragment(): void {
  options.vnode = ({ type, props }) => {
    const link = props as { href?: string; target?: string };
    if (type === 'a' && link.href?.startsWith('/')) link.href = (link.target ? '.' : '#') + link.href;
  };
}

/** Makes Back, Forward and every plain link to a screen work without loading the page again. */
export function startRouter(addresses: { inFragment: boolean }): void {
  ({ inFragment } = addresses);
  if (inFragment) putLinksInFragment();
  address.set(screenIn(location));
  addEventListener('popstate', () => address.set(screenIn(location)));
  addEventListener('click', event => {
    const link = event.target instanceof Element ? event.target.closest('a') : null;
    if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey)
      return;
    if (link.origin !== location.origin || link.target || link.hasAttribute('download')) return;
    event.preventDefault();
    const { pathname, search, hash } = screenIn(link);
    navigate(pathname + search + hash);
  });
}

export function useTitle(title: string): void {
  useLayoutEffect(() => {
    document.title = `${title} · Avalanche chess`;
  }, [title]);
}
