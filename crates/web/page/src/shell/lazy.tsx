import type { FunctionComponent, VNode } from 'preact';
import { backend } from '../api/backend';
import { useAnswer } from '../api/useAnswer';
import { Loading } from '../ui/Blank';
import { Broken } from '../ui/Problems';

/** A screen whose code is fetched when it is first shown. */
export function lazy(load: () => Promise<FunctionComponent>): FunctionComponent {
  let Loaded: FunctionComponent | undefined;
  return function Lazy(): VNode {
    const { error } = useAnswer(Loaded ? null : 'code', async () => {
      // An import has no deadline, and cannot be tried again.
      await backend.reach();
      Loaded = await load();
    });
    if (Loaded) return <Loaded />;
    return error ? <Broken /> : <Loading />;
  };
}
