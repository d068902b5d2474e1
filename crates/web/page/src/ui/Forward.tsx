import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { navigate } from '../lib/router';
import { Loading } from './Blank';

/** Leads on to another screen, and leaves no step for Back. */
export function Forward({ to }: { to: string }): VNode {
  useLayoutEffect(() => navigate(to, { replace: true }), [to]);
  return <Loading />;
}
